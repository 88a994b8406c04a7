package org.asunani.cli;

import org.asunani.config.Env;
import org.asunani.staff.console.PublicUrl;
import org.asunani.staff.shared.input.Typed;
import org.asunani.staff.shared.text.Message;
import org.asunani.staff.shared.write.Actor;
import org.asunani.staff.shared.write.StaffDatabase;
import org.asunani.staff.teaching.link.Links;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "link",
    description = "Make and revoke class links.",
    subcommands = {LinkCommand.Create.class, LinkCommand.Revoke.class})
final class LinkCommand {
  private abstract static class ForClass extends StaffCommand.InSchool {

    @Parameters(index = "1", paramLabel = "CLASS", description = "The class's name.")
    String className;
  }

  @Command(
      name = "create",
      description =
          "Print a new link for a class. It cannot be shown again: only its hash is kept.")
  static final class Create extends ForClass {
    @Option(
        names = "--days",
        paramLabel = "N",
        description = "How long it works. Default: ${DEFAULT-VALUE}")
    String days = Integer.toString(Links.DEFAULT_DAYS);

    @Override
    void run(StaffDatabase database, Env settings) {
      PublicUrl url = PublicUrl.from(settings);
      int life = Typed.count("days", Message.of("link.days"), days, 1, Links.MAX_DAYS);
      var create = Links.create(school(), className, life);
      out().println(url.of(database.write(Actor.command(), create).code()));
    }
  }

  @Command(name = "revoke", description = "Revoke all of a class's links.")
  static final class Revoke extends ForClass {
    @Override
    void run(StaffDatabase database, Env settings) {
      int revoked = database.write(Actor.command(), Links.revokeAll(school(), className));
      err().println("Links revoked: " + revoked + ".");
    }
  }
}
