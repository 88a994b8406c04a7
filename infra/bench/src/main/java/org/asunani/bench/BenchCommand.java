package org.asunani.bench;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.asunani.log.Log;
import org.asunani.testbed.Stack;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "asunani bench",
    description =
        "Measure Asunani against a bare function, on a database and an emulator of its own. All of it takes about half an hour.")
public final class BenchCommand implements Callable<Integer> {
  enum Part {
    SPEED,
    LAUNCH,
    BURST,
    MORNING,
    MIX,
    HUNG,
    MEMORY,
    THOUSAND,
    GROWTH,
    FINANCE,
    SUBSCRIPTIONS,
    ROSTER,
    STEADY
  }

  @Parameters(paramLabel = "PART", description = "Any of ${COMPLETION-CANDIDATES}. Default: all.")
  List<Part> parts = List.of(Part.values());

  @Option(names = "--quick", description = "A tenth of the work, and so noisy figures.")
  boolean quick;

  @Option(
      names = "--jdk",
      paramLabel = "DIR",
      description = "The JDK that runs the functions. The images use 25. Default: this one.")
  Path jdk = Path.of(System.getProperty("java.home"));

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  public static void main(String[] args) {
    Log.captureLibraries();
    System.exit(
        new CommandLine(new BenchCommand())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .execute(args));
  }

  @Override
  public Integer call() throws IOException, SQLException {
    Path checkout = Path.of(System.getProperty("asunani.home", "."));
    // Otherwise the JDK's client keeps only five connections, and the benchmark measures
    // connecting.
    System.setProperty("http.maxConnections", "1000");
    boolean sound = true;
    try (var running = new Stack()) {
      Runtime.getRuntime().addShutdownHook(new Thread(running::close));
      var rig = new Rig(running, checkout, jdk);
      var report = new Report(new PrintWriter(System.out, true, StandardCharsets.UTF_8));
      var speed = new Speed(rig, report, quick ? 1000 : 10_000, quick ? 400 : 4000);
      var capacity = new Capacity(rig, report);
      var morning = new Morning(rig, report);
      var memory = new Memory(rig, report);
      for (Part part : parts) {
        switch (part) {
          case SPEED -> speed.againstTheFloor();
          case LAUNCH -> speed.launch();
          case BURST -> {
            capacity.oneClassOnAColdInstance();
            capacity.aWholeBoardAtOnce();
          }
          case MORNING -> new RealMorning(rig, report).run();
          case MIX -> {
            morning.mix();
            speed.withSharedAnswers();
          }
          case HUNG -> morning.withTheModelHung();
          case MEMORY -> {
            memory.schoolsAtTheBound();
            memory.manyFullSchools();
          }
          case THOUSAND -> memory.aTenthOfAThousandSchools();
          case GROWTH -> speed.asDataGrows();
          case FINANCE -> speed.financeScreen();
          case SUBSCRIPTIONS -> new Subscriptions(rig, report).refresh(quick ? 5 : 50);
          case ROSTER -> new Rosters(rig, report).importTenTimesAsMany(quick ? 1 : 7);
          case STEADY -> capacity.steadyLoad(Duration.ofMinutes(quick ? 1 : 10));
        }
        sound &= rig.newQuestions.check(part.name().toLowerCase(Locale.ROOT), report);
      }
    }
    return sound ? 0 : 1;
  }
}
