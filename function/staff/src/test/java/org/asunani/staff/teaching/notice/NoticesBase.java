package org.asunani.staff.teaching.notice;

import com.google.common.collect.ObjectArrays;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import org.asunani.notice.Notice;
import org.asunani.staff.shared.write.Role;
import org.asunani.staff.shared.write.Write;
import org.asunani.staff.teaching.SchoolPagesBase;
import org.asunani.staff.teaching.importing.ImportChoices;
import org.asunani.staff.teaching.importing.NoticeFile.Entry;
import org.asunani.staff.teaching.source.Revision;
import org.asunani.staff.teaching.source.Source;
import org.asunani.testing.ConsoleUser.Response;

/** Notices from a teacher's hand, and from a source called "plan". Today is 19 January 2027. */
abstract class NoticesBase extends SchoolPagesBase {
  Response publish(String key, String... fields) {
    return teacher.post(page("notices/new"), after(fields, "key", key, "title", key));
  }

  Response edit(String key, String... fields) {
    String began = field(teacher.get(page("notices/edit?key=" + key)).succeeded(), "began_from");
    return teacher.post(
        page("notices/edit"), after(fields, "key", key, "title", key, "began_from", began));
  }

  /** Goes by the page that shows what would be changed. */
  Response clear(String step, String query, String... choice) {
    String check = teacher.post(page("notices/" + step + "/check" + query), choice).succeeded();
    return teacher.post(
        page("notices/" + step + query), after(choice, "began_from", field(check, "began_from")));
  }

  List<String> standing() {
    return db.sql(
        "SELECT key FROM notice WHERE school_id = ? AND withdrawn_at IS NULL ORDER BY key",
        school.value());
  }

  static Notice notice(String key, String body, String day) {
    LocalDate date = LocalDate.parse(day);
    return new Notice(key, key, body, null, null, date, date, null, null, false, null);
  }

  Source nextVersion(Notice... notices) {
    List<Entry> entries = Arrays.stream(notices).map(notice -> new Entry(1, notice)).toList();
    return console.arrange(
        Write.inSchool(
            Role.TEACHER,
            school,
            "import.imported",
            change -> {
              change.audit("");
              Source source =
                  Source.find(change.tx(), school, "plan")
                      .orElseGet(() -> Source.fresh(school, "plan", ImportChoices.NONE));
              return Revision.plan(change.tx(), change.school(), change.now(), source, entries)
                  .apply(change.tx(), change.now(), "plan.csv");
            }));
  }

  private static String[] after(String[] fields, String... first) {
    return ObjectArrays.concat(first, fields, String.class);
  }
}
