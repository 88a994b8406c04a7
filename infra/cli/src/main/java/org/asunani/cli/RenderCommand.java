package org.asunani.cli;

import org.asunani.config.Env;
import org.asunani.school.SchoolId;
import org.asunani.student.model.ModelSettings;
import org.asunani.student.render.RenderJob;
import org.asunani.testbed.Login;
import picocli.CommandLine.Command;

@Command(
    name = "render",
    description =
        "Have the model write the search words and translations that are missing. Safe to run at any time.")
final class RenderCommand extends DataCommand {

  @Override
  public Integer call() {
    Env settings = settingsFor(Login.RENDER);
    RenderJob.Report report = RenderJob.run(settings, clock());
    out()
        .printf(
            "Model calls: %d, of which %d failed. Renderings stored: %d.%n",
            report.calls(), report.callsFailed(), report.stored());
    ModelSettings model = ModelSettings.from(settings);
    if (!model.hasModel()) {
      err().println("No model is connected, so no renderings are made.");
    } else if (model.emulated() && report.callsFailed() > 0) {
      err().println("No AI model is connected, and the emulator does not translate.");
    }
    for (SchoolId school : report.outOfMoney()) {
      err().println(school + " has texts left, and no money left for renderings this month.");
    }
    report.problems().forEach(err()::println);
    return report.problems().isEmpty() ? 0 : 1;
  }
}
