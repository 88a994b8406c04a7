package org.asunani.staff.school;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.asunani.db.Tx;
import org.asunani.school.SchoolClass;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.text.Words;
import org.asunani.staff.school.Classes.Stored;

/** Those whom a school's notice can be for, and the ways in which a file may name them. */
public final class Audiences {
  private static final List<String> EVERYONE =
      List.of("all", "everyone", "wholeschool", "全校", "全員", "全体", "全学年", "全クラス");

  private final List<SchoolClass> classes;
  private final Map<String, Audience> present;
  private final Map<String, Audience> retired;

  public Audiences(Tx tx, SchoolId school) {
    List<Stored> all = Classes.evenRetired(tx, school);
    List<Stored> unretired = all.stream().filter(each -> !each.retired()).toList();
    classes = unretired.stream().map(Stored::schoolClass).toList();
    present = byName(unretired);
    retired = byName(all.stream().filter(Stored::retired).toList());
  }

  /** In the order of a class list. */
  public List<SchoolClass> classes() {
    return classes;
  }

  /** The class or year group that is spelled so, or everyone. */
  public Optional<Audience> named(String typed) {
    return find(present, typed);
  }

  /** Even where a class has the same name. */
  public Optional<Audience> yearGroup(String typed) {
    return Optional.of(new Audience(null, typed))
        .filter(this::has)
        .or(() -> named(typed).filter(found -> found.yearGroup() != null));
  }

  public boolean has(Audience audience) {
    return audience.isEveryone() || classes.stream().anyMatch(audience::includes);
  }

  /** A file's audience as the school spells it. What a file calls a class may be a year group. */
  public Optional<Audience> resolve(Audience typed) {
    return typed.className() != null
        ? named(typed.className())
        : Optional.of(typed).filter(this::has);
  }

  /** Whether only retired classes answer to a file's audience. */
  public boolean isRetired(Audience typed) {
    return resolve(typed).isEmpty() && find(retired, typed.name()).isPresent();
  }

  /** For a form's field: the school, and each year group before its classes. */
  public Map<String, String> options(Function<Audience, String> value, Words words) {
    Map<String, String> options = new LinkedHashMap<>();
    Consumer<Audience> add = one -> options.put(value.apply(one), words.of(one.label()));
    add.accept(Audience.EVERYONE);
    for (SchoolClass each : classes) {
      add.accept(new Audience(null, each.yearGroup()));
      add.accept(new Audience(each.name(), null));
    }
    return options;
  }

  private static Optional<Audience> find(Map<String, Audience> byName, String typed) {
    return Optional.ofNullable(byName.getOrDefault(typed, byName.get(ClassNames.key(typed))));
  }

  /** Later entries win: a class called "1" before the year group, and 1-11 as it is before 11-1. */
  private static Map<String, Audience> byName(List<Stored> stored) {
    List<SchoolClass> classes = stored.stream().map(Stored::schoolClass).toList();
    Map<String, Audience> byName = new HashMap<>();
    ClassNames.byFormerKey(stored)
        .forEach((old, one) -> byName.put(old, new Audience(one.name(), null)));
    EVERYONE.forEach(word -> byName.put(word, new Audience(null, null)));
    for (SchoolClass each : classes) {
      String year = each.yearGroup();
      if (year != null) {
        for (String name : List.of(year, year + "年", year + "年生", "year" + year, "grade" + year)) {
          byName.put(ClassNames.key(name), new Audience(null, year));
        }
      }
    }
    classes.forEach(
        each -> byName.put(ClassNames.key(each.name()), new Audience(each.name(), null)));
    classes.forEach(each -> byName.put(each.name(), new Audience(each.name(), null)));
    return byName;
  }
}
