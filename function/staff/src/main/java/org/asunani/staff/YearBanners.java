package org.asunani.staff;

import com.google.common.collect.Multimap;
import com.google.common.collect.MultimapBuilder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.console.Banner;
import org.asunani.staff.console.Banner.Link;
import org.asunani.staff.console.Visit;
import org.asunani.staff.link.Reminder;
import org.asunani.staff.school.SchoolLabels;

/** Reminders of links and the year: a school's on its own pages, and all schools' for admins. */
final class YearBanners {
  /** So that sixty schools do not push every page down. Each that is done makes room for one. */
  private static final int SCHOOLS_NAMED = 8;

  private YearBanners() {}

  static List<Banner> of(Visit v) {
    SchoolId school = v.owner();
    boolean admin = v.actor().holds(Role.ADMIN);
    if (!admin && (school == null || !v.actor().may(Role.TEACHER, school))) {
      return List.of();
    }
    return school == null
        ? v.readAcrossSchools(tx -> ofTheBoard(v, tx))
        : ofOneSchool(v, admin ? Role.ADMIN : Role.TEACHER);
  }

  private static List<Banner> ofOneSchool(Visit v, Role role) {
    return v.read(tx -> Reminder.later(tx, v.school(), v.now()).get()).stream()
        .filter(reminder -> reminder.concerns(role))
        .map(
            reminder -> {
              String action = v.t(Message.naming("sheet.action", reminder.kind()));
              return Banner.reminder(
                  reminder.message(v.words()), List.of(new Link(reminder.page(role), action)));
            })
        .toList();
  }

  private static List<Banner> ofTheBoard(Visit v, Tx tx) {
    Map<School, Supplier<List<Reminder>>> queued = new LinkedHashMap<>();
    List<School> all = School.all(tx);
    var labels = SchoolLabels.among(all);
    for (School school : all) {
      if (Reminder.isNearNewYear(school, v.now())) {
        tx.enterSchool(school.id());
        queued.put(school, Reminder.later(tx, school, v.now()));
      }
    }
    Multimap<Reminder.Kind, Link> schools = MultimapBuilder.treeKeys().arrayListValues().build();
    queued.forEach(
        (school, reminders) -> {
          String label = labels.of(school.id(), school.name());
          for (Reminder reminder : reminders.get()) {
            if (reminder.kind() != Reminder.Kind.LINK_ENDING) {
              schools.put(reminder.kind(), new Link(reminder.page(Role.ADMIN), label));
            }
          }
        });
    return schools.asMap().entrySet().stream()
        .map(
            kind ->
                Banner.reminder(
                    Message.naming("sheet.schools", kind.getKey(), kind.getValue().size()),
                    kind.getValue().stream().limit(SCHOOLS_NAMED).toList()))
        .toList();
  }
}
