package org.asunani.cli;

import java.util.Locale;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.files.table.Csv;
import org.asunani.staff.school.member.Members;
import org.asunani.staff.school.member.Members.Member;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "staff",
    description = "Give, take away and list the roles of those who use the console.",
    subcommands = {
      MemberCommand.Add.class,
      MemberCommand.Remove.class,
      MemberCommand.ListAll.class
    })
final class MemberCommand {
  private abstract static class ForMember extends StaffCommand {
    @Parameters(
        index = "0",
        paramLabel = "EMAIL",
        description = "The address with which they sign in.")
    String email;

    @Parameters(
        index = "1",
        paramLabel = "ROLE",
        description = "admin, finance, teacher or safeguarding.")
    Role role;

    @Option(
        names = "--school",
        paramLabel = "SCHOOL",
        description = "For teacher and safeguarding: their school.")
    @Nullable String school;

    final Member member() {
      return new Member(email, role, school == null ? null : School.parseId(school));
    }
  }

  @Command(name = "add", description = "Give someone a role. One person may hold several.")
  static final class Add extends ForMember {
    @Override
    void run() {
      err().println("Added " + write(Members.add(member())) + ".");
    }
  }

  @Command(name = "remove", description = "Take a role away, from their next request on.")
  static final class Remove extends ForMember {
    @Override
    void run() {
      err().println("Removed " + write(Members.remove(member())) + ".");
    }
  }

  @Command(name = "list", description = "Print everyone's roles as CSV.")
  static final class ListAll extends StaffCommand {
    @Override
    void run() {
      Csv csv = Csv.forScripts();
      csv.row("email", "role", "school");
      for (Member member : readAcrossSchools(Members::all)) {
        csv.row(member.email(), member.role().name().toLowerCase(Locale.ROOT), member.school());
      }
      out().print(csv);
    }
  }
}
