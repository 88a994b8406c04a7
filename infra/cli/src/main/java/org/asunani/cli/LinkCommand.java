package org.asunani.cli;

import java.time.Instant;
import org.asunani.link.LinkCode;
import org.asunani.staff.base.address.PublicUrl;
import org.asunani.staff.base.input.Typed;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.base.write.Write;
import org.asunani.staff.link.Links;
import org.asunani.staff.link.QrSheet;
import org.asunani.staff.link.YearChoice;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "link",
    description = "Make, print and revoke class links.",
    subcommands = {LinkCommand.Create.class, LinkCommand.Sheets.class, LinkCommand.Revoke.class})
final class LinkCommand {
  private static final String NEXT_YEAR = "For the next school year: works once that starts.";
  private static final String LABEL = "Tells it from the class's other links. Default: a number.";

  private abstract static class ForClass extends StaffCommand.InSchool {

    @Parameters(index = "1", paramLabel = "CLASS", description = "The class's name.")
    String className;
  }

  @Command(
      name = "create",
      description =
          "Print a new link for a class. It cannot be shown again: only its hash is kept.")
  static final class Create extends ForClass {
    @ArgGroup Life life = new Life();

    @Option(names = "--label", paramLabel = "TEXT", description = LABEL)
    String label = "";

    @Override
    void run() {
      PublicUrl url = PublicUrl.from(settings());
      Links.Issued issued = write(create());
      out().println(url.of(issued.code()));
      School school = requireSchool();
      err().println(issued.link().name() + " works " + period(school, issued.link()) + ".");
    }

    private Write<Links.Issued> create() {
      if (life.days == null) {
        return Links.create(school(), className, year(life.nextYear), label, LinkCode.random());
      }
      int days = Typed.count("days", Message.of("link.days"), life.days, 1, Links.MAX_DAYS);
      return Links.create(school(), className, days, label);
    }
  }

  static final class Life {
    @Option(
        names = "--days",
        paramLabel = "N",
        description = "How long it works. Default: until the school's year ends.")
    @Nullable String days;

    @Option(names = "--next-year", description = NEXT_YEAR)
    boolean nextYear;
  }

  @Command(
      name = "sheets",
      description = "Print one HTML file with a QR sheet, and a new link, for each class.")
  static final class Sheets extends StaffCommand.InSchool {
    @Option(names = "--next-year", description = NEXT_YEAR)
    boolean nextYear;

    @Option(names = "--label", paramLabel = "TEXT", description = LABEL)
    String label = "";

    @Option(
        names = "--only-missing",
        description = "Leave out the classes that have a link until that year's end.")
    boolean onlyMissing;

    @Override
    void run() {
      PublicUrl url = PublicUrl.from(settings());
      var order = new Links.Order(year(nextYear), label, onlyMissing);
      Links.Batch batch =
          write(Links.createForAll(Role.TEACHER, school(), order, sheet -> LinkCode.random()));
      out().println(QrSheet.document(batch, url).strip());
      String period = period(batch.school(), batch.links().get(0).link());
      err().println("Sheets: " + batch.links().size() + ". They work " + period + ".");
    }
  }

  private static YearChoice year(boolean next) {
    return next ? YearChoice.NEXT : YearChoice.IN_FORCE;
  }

  private static String period(School school, Links.Link link) {
    Instant start = link.startsAt();
    String until = "until " + link.lastDay(school.zone());
    return start == null ? until : "from " + school.today(start) + " " + until;
  }

  @Command(name = "revoke", description = "Revoke all of a class's links.")
  static final class Revoke extends ForClass {
    @Override
    void run() {
      int revoked = write(Links.revokeAll(school(), className));
      err().println("Links revoked: " + revoked + ".");
    }
  }
}
