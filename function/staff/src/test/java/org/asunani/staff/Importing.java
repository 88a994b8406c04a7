package org.asunani.staff;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.ZoneId;
import org.asunani.school.SchoolId;
import org.asunani.staff.files.ImportChoices;
import org.asunani.staff.files.notice.NoticeFile;
import org.asunani.staff.notice.source.NoticeImport;
import org.asunani.staff.notice.source.Source;
import org.asunani.staff.notice.source.Sources;
import org.asunani.testing.TestConsole;

/** Imports notices, and undoes that, without going through the pages. */
public final class Importing {
  private Importing() {}

  /** As the next version of a named source. */
  public static void csv(TestConsole console, SchoolId school, String source, String csv) {
    file(console, school, source + ".csv", csv, new NoticeImport.Target.Named(source));
  }

  /** It takes none of the offers. */
  public static NoticeImport.Preview file(
      TestConsole console, SchoolId school, String name, String text, NoticeImport.Target target) {
    var entries =
        NoticeFile.open(name, text.getBytes(UTF_8), ImportChoices.NONE)
            .entries(console.database().now().atZone(ZoneId.of("Asia/Tokyo")));
    return console.arrange(
        new NoticeImport(name, ImportChoices.NONE, entries, target)
            .write(school, any -> {}, offer -> false, tie -> false));
  }

  public static void undo(TestConsole console, SchoolId school, String source) {
    console.arrange(Sources.undo(source(console, school, source)));
  }

  public static void remove(TestConsole console, SchoolId school, String source) {
    console.arrange(Sources.remove(source(console, school, source)));
  }

  private static Source source(TestConsole console, SchoolId school, String name) {
    return console.database().read(school, tx -> Source.requireOwn(tx, school, name));
  }
}
