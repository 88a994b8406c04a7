package org.asunani.cli;

import com.google.common.base.Strings;
import java.io.IOException;
import java.util.List;
import org.asunani.doctor.Doctor;
import org.asunani.doctor.Finding;
import org.asunani.doctor.FromOutside;
import org.asunani.testbed.Login;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

@Command(
    name = "doctor",
    description =
        "Check the settings, database, roles, schema, connection budget and price, and try the model.")
final class DoctorCommand extends DataCommand {

  @Option(
      names = "--url",
      paramLabel = "LINK",
      description =
          "Try a deployed service from outside instead, with a whole class link, or - to read it from"
              + " standard input. It costs the school one question.")
  @Nullable String url;

  // Otherwise the error about an unmatched argument would print the class's code.
  @Parameters(arity = "0..1", paramLabel = "LINK", description = "The same as --url LINK.")
  @Nullable String bareLink;

  @Override
  public Integer call() throws IOException {
    if (url != null && bareLink != null) {
      throw new ParameterException(spec.commandLine(), "Give one link, with or without --url.");
    }
    String link = url == null ? bareLink : url;
    List<Finding> findings =
        link == null
            ? Doctor.examine(settingsFor(Login.STUDENT), clock())
            : FromOutside.examine(link.equals("-") ? Strings.nullToEmpty(in().readLine()) : link);
    findings.forEach(out()::println);
    return findings.stream().allMatch(Finding::passes) ? 0 : 1;
  }
}
