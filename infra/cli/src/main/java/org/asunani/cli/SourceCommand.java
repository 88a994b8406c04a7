package org.asunani.cli;

import java.util.ArrayList;
import java.util.List;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;
import org.asunani.staff.files.table.Csv;
import org.asunani.staff.notice.Conflict;
import org.asunani.staff.notice.NoticeStore;
import org.asunani.staff.notice.source.Changes;
import org.asunani.staff.notice.source.Source;
import org.asunani.staff.notice.source.Sources;
import org.asunani.staff.notice.source.Version;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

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
    @Option(names = "--all", description = "In place of SCHOOL: the board's, for every school.")
    boolean all;

    @Parameters(
        arity = "1..2",
        paramLabel = "[SCHOOL] NAME",
        hideParamSyntax = true,
        description = "The school's ID, and the source's name.")
    List<String> words = new ArrayList<>();

    final @Nullable SchoolId school() {
      return schoolOrBoard(all, words, List.of("NAME"));
    }

    final String name() {
      return words.get(words.size() - 1);
    }

    final Source source() {
      return read(school(), tx -> Source.requireOwn(tx, school(), name()));
    }
  }

  @Command(name = "list", description = "Print a school's sources as CSV.")
  static final class Listing extends StaffCommand.InSchool {
    @Override
    void run() {
      out().print(read(school(), this::table).toString());
    }

    private Csv table(Tx tx) {
      List<Conflict> conflicts = Conflict.all(new NoticeStore(tx, school(), now()));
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
    void run() {
      Changes done = write(Sources.undo(source()));
      err().println(all ? "Undone." : "Undone: " + done.outcome());
    }
  }

  @Command(name = "remove", description = "Withdraw a source's notices, and forget the source.")
  static final class Remove extends OfSource {
    @Override
    void run() {
      Changes done = write(Sources.remove(source()));
      err()
          .println(
              all
                  ? "Removed."
                  : "Removed. Notices withdrawn: " + done.count(Changes.Effect.GONE) + ".");
    }
  }
}
