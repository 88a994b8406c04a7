package org.asunani.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;
import org.asunani.staff.shared.school.School;
import org.asunani.staff.shared.write.StaffDatabase;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The arguments {@code SCHOOL NAME}, or {@code --all NAME} for what the board publishes. */
final class SourceName {
  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  @Option(names = "--all", description = "In place of SCHOOL: the board's, for every school.")
  boolean all;

  @Parameters(
      arity = "1..2",
      paramLabel = "[SCHOOL] NAME",
      hideParamSyntax = true,
      description = "The school's ID, and the source's name.")
  List<String> words = new ArrayList<>();

  /** Null for the board. */
  @Nullable SchoolId school() {
    if (words.size() != (all ? 1 : 2)) {
      throw new ParameterException(command.commandLine(), "Give SCHOOL NAME, or --all NAME.");
    }
    return all ? null : School.parseId(words.get(0));
  }

  String name() {
    return words.get(words.size() - 1);
  }

  /** Reads the rows of the school that is named, or the board's. */
  <T> T read(StaffDatabase database, Function<Tx, T> query) {
    SchoolId school = school();
    return school == null ? database.readAcrossSchools(query) : database.read(school, query);
  }
}
