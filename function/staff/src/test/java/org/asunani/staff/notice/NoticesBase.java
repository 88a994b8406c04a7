package org.asunani.staff.notice;

import com.google.common.collect.ObjectArrays;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import org.asunani.notice.Notice;
import org.asunani.notice.NoticeContent;
import org.asunani.staff.SchoolPagesBase;
import org.asunani.staff.files.ImportChoices;
import org.asunani.staff.files.notice.NoticeFile.FileNotice;
import org.asunani.staff.notice.source.NoticeImport;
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
    return NoticeContent.of(key, body).on(date, date).notice(key);
  }

  void nextVersion(Notice... notices) {
    List<FileNotice> entries =
        Arrays.stream(notices).map(notice -> new FileNotice(1, notice, false, false)).toList();
    var version =
        new NoticeImport(
            "plan.csv", ImportChoices.NONE, entries, new NoticeImport.Target.Named("plan"));
    console.arrange(version.write(school, any -> {}, offer -> false, tie -> false));
  }

  private static String[] after(String[] fields, String... first) {
    return ObjectArrays.concat(first, fields, String.class);
  }
}
