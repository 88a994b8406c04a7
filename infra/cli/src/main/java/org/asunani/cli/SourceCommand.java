package org.asunani.cli;

import java.util.List;
import org.asunani.config.Env;
import org.asunani.db.Tx;
import org.asunani.staff.notice.Conflict;
import org.asunani.staff.notice.NoticeStore;
import org.asunani.staff.notice.source.Changes;
import org.asunani.staff.notice.source.Source;
import org.asunani.staff.notice.source.Sources;
import org.asunani.staff.notice.source.Version;
import org.asunani.staff.shared.file.Csv;
import org.asunani.staff.shared.write.Actor;
import org.asunani.staff.shared.write.StaffDatabase;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "source",
    description = "Add, refresh, list, undo and remove the sources that notices come from.",
    subcommands = {
      SubscriptionCommand.Add.class,
      SubscriptionCommand.ReadAgain.class,
      SourceCommand.Listing.class,
      SourceCommand.Undo.class,
      SourceCommand.Remove.class
    })
final class SourceCommand {
  /** A command about one of a school's sources, or one of the board's publications. */
  abstract static class OfSource extends StaffCommand {
    @Mixin SourceName source = new SourceName();

    final Source source(StaffDatabase database) {
      return source.read(database, tx -> Source.requireOwn(tx, source.school(), source.name()));
    }
  }

  @Command(name = "list", description = "Print a school's sources as CSV.")
  static final class Listing extends StaffCommand.InSchool {
    @Override
    void run(StaffDatabase database, Env settings) {
      Csv csv = database.read(school(), tx -> table(tx, database));
      out().print(csv);
    }

    private Csv table(Tx tx, StaffDatabase database) {
      List<Conflict> conflicts = Conflict.all(new NoticeStore(tx, school(), database.now()));
      Csv csv = Csv.forScripts();
      csv.row("name", "version", "notices", "clashes", "imported");
      for (Source source : Source.of(tx, school())) {
        List<Version> versions = Version.of(tx, source);
        csv.row(
            source.name(),
            source.version(),
            versions.isEmpty() ? 0 : versions.get(0).notices(),
            conflicts.stream().filter(it -> source.id().equals(it.source())).count(),
            versions.isEmpty() ? "" : versions.get(0).at().toString());
      }
      return csv;
    }
  }

  @Command(name = "undo", description = "Take a source back to its version before.")
  static final class Undo extends OfSource {
    @Override
    void run(StaffDatabase database, Env settings) {
      Changes done = database.write(Actor.command(), Sources.undo(source(database), null));
      err().println(source.all ? "Undone." : "Undone: " + done.outcome());
    }
  }

  @Command(name = "remove", description = "Withdraw a source's notices, and forget the source.")
  static final class Remove extends OfSource {
    @Override
    void run(StaffDatabase database, Env settings) {
      Changes done = database.write(Actor.command(), Sources.remove(source(database), null));
      err()
          .println(
              source.all
                  ? "Removed."
                  : "Removed. Notices withdrawn: " + done.count(Changes.Effect.GONE) + ".");
    }
  }
}
