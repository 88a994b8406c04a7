package org.asunani.cli;

import java.util.List;
import org.asunani.config.Env;
import org.asunani.db.Tx;
import org.asunani.staff.finance.spend.Csv;
import org.asunani.staff.shared.school.School;
import org.asunani.staff.shared.write.Actor;
import org.asunani.staff.shared.write.StaffDatabase;
import org.asunani.staff.teaching.source.Changes;
import org.asunani.staff.teaching.source.Clash;
import org.asunani.staff.teaching.source.Source;
import org.asunani.staff.teaching.source.Sources;
import org.asunani.staff.teaching.source.Version;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "source",
    description = "List, undo and remove the sources that notices come from.",
    subcommands = {
      SourceCommand.Listing.class,
      SourceCommand.Undo.class,
      SourceCommand.Remove.class
    })
final class SourceCommand {
  /** A command whose second argument names one of the school's sources. */
  abstract static class OfSource extends StaffCommand.InSchool {
    @Parameters(index = "1", paramLabel = "NAME", description = "The source's name.")
    String name;
  }

  @Command(name = "list", description = "Print a school's sources as CSV.")
  static final class Listing extends StaffCommand.InSchool {
    @Override
    void run(StaffDatabase database, Env settings) {
      Csv csv = database.read(school(), tx -> table(tx, database));
      out().print(csv);
    }

    private Csv table(Tx tx, StaffDatabase database) {
      School school = School.require(tx, school());
      Csv csv = Csv.forScripts();
      csv.row("name", "version", "notices", "clashes", "imported");
      for (Source source : Source.all(tx, school.id())) {
        List<Version> versions = Version.of(tx, source);
        csv.row(
            source.name(),
            source.version(),
            versions.isEmpty() ? 0 : versions.get(0).notices(),
            Clash.of(tx, school, database.now(), source).size(),
            versions.isEmpty() ? "" : versions.get(0).at().toString());
      }
      return csv;
    }
  }

  @Command(name = "undo", description = "Take a source back to its version before.")
  static final class Undo extends OfSource {
    @Override
    void run(StaffDatabase database, Env settings) {
      Changes done = database.write(Actor.command(), Sources.undo(school(), name, null));
      err().println("Undone: " + done.outcome());
    }
  }

  @Command(name = "remove", description = "Withdraw a source's notices, and forget the source.")
  static final class Remove extends OfSource {
    @Override
    void run(StaffDatabase database, Env settings) {
      int withdrawn = database.write(Actor.command(), Sources.remove(school(), name, null));
      err().println("Removed. Notices withdrawn: " + withdrawn + ".");
    }
  }
}
