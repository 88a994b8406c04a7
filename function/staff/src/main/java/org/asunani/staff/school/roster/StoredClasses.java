package org.asunani.staff.school.roster;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.asunani.school.SchoolClass;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.input.Typed;
import org.asunani.staff.school.ClassNames;
import org.asunani.staff.school.Classes.Stored;

/** Finds one school's classes under the names that a roster gives them. */
final class StoredClasses {

  private final List<SchoolClass> all;
  private final Map<String, SchoolClass> byName = new HashMap<>();
  private final ListMultimap<String, SchoolClass> byKey = ArrayListMultimap.create();
  private final Map<String, SchoolClass> byFormerKey;

  StoredClasses(List<Stored> stored) {
    all = stored.stream().map(Stored::schoolClass).toList();
    byFormerKey = ClassNames.byFormerKey(stored);
    for (SchoolClass one : all) {
      byName.put(caseless(one.name()), one);
      byKey.put(ClassNames.key(one.name()), one);
    }
  }

  List<SchoolClass> all() {
    return all;
  }

  Optional<SchoolClass> named(String name) {
    return Optional.ofNullable(byName.get(caseless(name)));
  }

  /** An older school may hold both 1-A and 1A. Each then answers to its exact name only. */
  Optional<SchoolClass> spelled(String name) {
    List<SchoolClass> alike = named(name).map(List::of).orElse(byKey.get(ClassNames.key(name)));
    if (alike.size() > 1) {
      throw Refusal.invalid(
          "file", "roster.two_classes", name, alike.get(0).name(), alike.get(1).name());
    }
    return alike.stream().findFirst();
  }

  Optional<SchoolClass> formerly(String name) {
    return Optional.ofNullable(byFormerKey.get(ClassNames.key(name)));
  }

  private static String caseless(String name) {
    return Typed.plain(name).toLowerCase(Locale.ROOT);
  }
}
