package org.asunani.staff.school.roster;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.asunani.staff.ConsoleFixture;
import org.asunani.staff.base.write.Role;
import org.asunani.testing.ConsoleUser;
import org.asunani.testing.ConsoleUser.Response;

/** An admin who previews and imports rosters over HTTP. */
abstract class RosterFixture extends ConsoleFixture {
  static final String HEADER = "school,name,class,email,role\n";

  private static final Pattern HIDDEN =
      Pattern.compile("type=\"hidden\" name=\"(\\w+)\" value=\"([^\"]*)\"");

  final ConsoleUser admin = console.hire("admin@example.org", Role.ADMIN, null);

  Response preview(String csv) {
    return preview(csv.getBytes(UTF_8));
  }

  Response preview(byte[] file) {
    return admin.upload("/admin/roster", "roster", file);
  }

  /** Sends the preview's form, with these boxes ticked. */
  Response confirm(Response preview, String... ticked) {
    List<String> fields = new ArrayList<>();
    HIDDEN
        .matcher(preview.succeeded())
        .results()
        .forEach(
            found ->
                fields.addAll(
                    List.of(
                        found.group(1),
                        found
                            .group(2)
                            .replace("&#34;", "\"")
                            .replace("&#39;", "'")
                            .replace("&amp;", "&"))));
    for (String box : ticked) {
      fields.addAll(List.of(box, "true"));
    }
    return admin.upload("/admin/roster/apply", "", new byte[0], fields.toArray(String[]::new));
  }

  void importing(String csv, String... ticked) {
    confirm(preview(csv), ticked).succeeded();
  }

  List<String> classes() {
    return db.sql(
        "SELECT school_id, name, coalesce(year_group, '') FROM school_class WHERE retired_at IS NULL");
  }

  List<String> staff() {
    return db.sql("SELECT school_id, email, role FROM staff_member WHERE school_id IS NOT NULL");
  }
}
