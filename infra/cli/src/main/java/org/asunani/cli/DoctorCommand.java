package org.asunani.cli;

import java.util.List;
import org.asunani.doctor.Doctor;
import org.asunani.doctor.Finding;
import org.asunani.testbed.Login;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "doctor",
    description =
        "Check the settings, database, roles, schema, connection budget and price, and try the model.")
final class DoctorCommand extends Subcommand {
  @Mixin DataFolderOption data = new DataFolderOption();

  @Override
  public Integer call() {
    List<Finding> findings = Doctor.examine(data.resolve(env(), Login.STUDENT), clock());
    findings.forEach(out()::println);
    return findings.stream().allMatch(finding -> finding.verdict() == Finding.Verdict.OK) ? 0 : 1;
  }
}
