package org.asunani.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.asunani.student.model.ModelSettings.Provider.GEMINI;
import static org.asunani.student.model.ModelSettings.Provider.OPENAI;
import static org.asunani.student.pool.StreamConnection.HELD;
import static org.asunani.student.pool.StreamConnection.RELEASED;

import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.asunani.faults.FaultRun.Plan;
import org.asunani.faults.Report.Promise;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * The short fault run, with both modes and both clients side by side, and the proof that it can
 * fail.
 */
@Timeout(value = 15, unit = TimeUnit.MINUTES)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class FaultRunTest {
  private static final long SEED = Long.getLong("seed", 1);
  private static final int MAX_TRIES = 10;

  @AutoClose static Rig rig;

  @BeforeAll
  static void deploy() throws Exception {
    rig = new Rig("short", List.of(HELD, RELEASED, RELEASED), List.of(GEMINI, GEMINI, OPENAI));
  }

  @Test
  @Order(1)
  void everyPromiseIsKeptThroughEveryKindOfFault() throws Exception {
    int kinds = Fault.values().length;

    Report report = new FaultRun(rig, new Plan("short", SEED, 8, 1000, kinds, 3, true)).run();

    assertThat(report.broken()).as("%s", report).isEmpty();
    assertThat(report.tally("Faults").elementSet()).hasSize(kinds);
    assertThat(report.tally("Questions"))
        .contains(Question.DONE, "busy", "spend_limit_reached", Question.SPARED);
    assertThat(report.tally("Model calls")).contains("GEMINI", "OPENAI");
    assertThat(report.tally("Slots returned")).contains("estimated", "released");
    assertThat(report.tally("Ledger rows")).contains("charged", "estimated", "released");
    assertThat(report.tally("Shared answers")).contains("followed", "stored by another instance");
    assertThat(report.tally("Marked wrong")).contains("a shared answer");
    assertThat(report.tally("Render jobs")).contains("finished", "killed");
    assertThat(report.tally("Renderings' ledger rows")).contains("charged", "estimated");
    assertThat(report.tally("Texts, by their billed calls")).contains("1", "3");
  }

  @Tag("sabotage")
  @ParameterizedTest
  @EnumSource
  void aMissingSafeguardIsCaught(Sabotage sabotage) throws Exception {
    var broken = EnumSet.noneOf(Promise.class);

    try (var unused = sabotage.apply(rig)) {
      // A race is likely in each run, and not certain.
      for (int i = 0; i < MAX_TRIES && !broken.containsAll(sabotage.breaks()); i++) {
        String name = sabotage.name().replace("_", "").toLowerCase(Locale.ROOT) + i;
        var plan = new Plan(name, SEED + i, 2, 100, 0, 1, sabotage == Sabotage.NO_SHARE);
        broken.addAll(new FaultRun(rig, plan).run().broken());
      }
    }

    assertThat(broken).containsAll(sabotage.breaks());
  }
}
