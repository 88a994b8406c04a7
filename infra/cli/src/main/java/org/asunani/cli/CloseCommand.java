package org.asunani.cli;

import java.io.IOException;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.lifecycle.leaving.Closing;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "close",
    description = "End a school's links, and erase all but its ledger and audit trail for good.")
final class CloseCommand extends StaffCommand.InSchool {
  @Option(
      names = "--confirm",
      paramLabel = "ID",
      description = "The school's ID again. Without this, it is read from standard input.")
  @Nullable String confirmation;

  @Override
  void run() throws IOException {
    SchoolId id = school();
    School school = requireSchool();
    String typed = confirmation != null ? confirmation : ask(school);
    if (!Closing.confirms(typed, id)) {
      fail("Nothing was closed. Type the school's ID when asked, or pass --confirm " + id);
      return;
    }
    write(Closing.of(id, typed));
    err().println(Message.of("closing.done", school.name()));
  }

  private String ask(School school) throws IOException {
    err().println("Closing " + school.name() + ". " + Message.of("closing.close_hint"));
    err().println(Message.of("closing.for_good"));
    err().println(Message.of("closing.confirm", school.id()));
    err().flush();
    String line = in().readLine();
    return line == null ? "" : line;
  }
}
