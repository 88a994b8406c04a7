package org.asunani.staff.teaching.notice;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.asunani.db.Tx;
import org.asunani.notice.Notice;
import org.asunani.school.SchoolClass;
import org.asunani.school.SchoolId;
import org.asunani.staff.admin.Classes;
import org.asunani.staff.shared.file.FileText;
import org.jspecify.annotations.Nullable;

/** Those whom a school's notice can be for: a class, a year group, or everyone. */
public final class Audiences {
  private static final List<String> EVERYONE =
      List.of("all", "everyone", "wholeschool", "全校", "全員", "全体", "全学年", "全クラス");

  private record Audience(@Nullable String className, @Nullable String yearGroup) {}

  private final List<SchoolClass> classes;
  private final Map<String, Audience> byName = new HashMap<>();

  public Audiences(Tx tx, SchoolId school) {
    classes = Classes.of(tx, school);
    // Later entries win: a class called "1" before the year group, and 1-11 as it is before 11-1.
    EVERYONE.forEach(word -> byName.put(word, new Audience(null, null)));
    for (String year : yearGroups()) {
      for (String name : List.of(year, year + "年", year + "年生", "year" + year, "grade" + year)) {
        byName.put(compared(name), new Audience(null, year));
      }
    }
    classes.forEach(each -> byName.put(compared(each.name()), new Audience(each.name(), null)));
    classes.forEach(each -> byName.put(each.name(), new Audience(each.name(), null)));
  }

  public List<String> classNames() {
    return classes.stream().map(SchoolClass::name).toList();
  }

  /** The notice with its class or year group as the school spells it; empty if there is none. */
  public Optional<Notice> resolve(Notice notice) {
    String typed = notice.className();
    if (typed == null) {
      boolean known = notice.yearGroup() == null || yearGroups().contains(notice.yearGroup());
      return known ? Optional.of(notice) : Optional.empty();
    }
    return Optional.ofNullable(byName.getOrDefault(typed, byName.get(compared(typed))))
        .map(
            audience ->
                new Notice(
                    notice.key(),
                    notice.title(),
                    notice.body(),
                    audience.className(),
                    audience.yearGroup(),
                    notice.firstDay(),
                    notice.lastDay(),
                    notice.shownFrom(),
                    notice.shownUntil(),
                    notice.pinned(),
                    notice.corrects()));
  }

  private List<String> yearGroups() {
    return classes.stream().map(SchoolClass::yearGroup).filter(Objects::nonNull).toList();
  }

  /** 1年A組, 1A and １－Ａ are 1-A. A break between two numbers counts, so 1-1 is not year 11. */
  private static String compared(String name) {
    String plain = FileText.plain(name).replaceFirst("^(\\d+)年(.+)組$", "$1-$2");
    return FileText.fold(
        plain.replaceAll("(?<=\\d)[-ー_ ]++(?=\\d)", "/").replaceAll("(?<=\\d)ー", ""));
  }
}
