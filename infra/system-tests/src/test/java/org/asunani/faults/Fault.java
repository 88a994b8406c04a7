package org.asunani.faults;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.asunani.testing.TcpProxy.Mishap.CUT_AFTER;
import static org.asunani.testing.TcpProxy.Mishap.CUT_BEFORE;
import static org.asunani.testing.TcpProxy.Mishap.STALL_AFTER;
import static org.asunani.testing.TcpProxy.Mishap.STALL_BEFORE;
import static org.asunani.testing.TcpProxy.Mishap.STALL_MIDWAY;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import org.asunani.config.SetupException;
import org.asunani.db.DatabaseException;
import org.asunani.faults.ScriptedModel.Mood;
import org.asunani.migration.Migrator;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.input.Refusal;
import org.asunani.testbed.Login;
import org.asunani.testing.TcpProxy;
import org.asunani.testing.TcpProxy.Mishap;

/**
 * What goes wrong in a run. A fault is over, and has surely struck, when {@link #strike} returns.
 */
enum Fault {
  KILL_INSTANCE,
  TERMINATE_INSTANCE,
  CRASH_DATABASE,
  RESTART_DATABASE,
  CUT_DATABASE_CONNECTIONS,
  STALL_DATABASE_CONNECTIONS,
  CUT_BEFORE_ADMISSION_COMMITS,
  CUT_AFTER_ADMISSION_COMMITS,
  STALL_BEFORE_ADMISSION_COMMITS,
  CUT_BEFORE_ANSWER_COMMITS,
  CUT_AFTER_ANSWER_COMMITS,
  STALL_WHILE_ANSWER_COMMITS,
  STALL_AFTER_ANSWER_COMMITS,
  MODEL_HANGS,
  MODEL_FAILS,
  MODEL_IS_DOWN,
  MODEL_THROTTLES,
  MODEL_OVER_REPORTS,
  CUT_MODEL_CONNECTIONS,
  STALL_MODEL_CONNECTIONS,
  DROP_CLIENTS,
  LOWER_LIMITS,
  KILL_RENDER_JOB,
  RUN_RENDER_JOB_TWICE,
  MIGRATE;

  /** How many calls or students a spell of bad behaviour lasts for. */
  private static final int SPELL = 30;

  /** Calls come only as probes once the breakers are open, so time ends a spell too. */
  private static final Duration LONGEST_SPELL = Duration.ofSeconds(5);

  void strike(FaultRun run, Random random) throws Exception {
    Rig rig = run.rig();
    Instance victim = any(rig.instances(), random);
    // On both sides of the three seconds after which an instance gives a connection up.
    Duration stall = Duration.ofMillis(random.nextInt(500, 4500));
    var admission = new Ambush(victim, Statements::commitsAnAdmission, stall);
    var answer = new Ambush(victim, Statements::commitsAnAnswer, stall);
    switch (this) {
      case KILL_INSTANCE -> any(rig.replaceable(), random).replace(false);
      case TERMINATE_INSTANCE -> any(rig.replaceable(), random).replace(true);
      case CRASH_DATABASE -> rig.postgres().restart(true);
      case RESTART_DATABASE -> rig.postgres().restart(false);
      case CUT_DATABASE_CONNECTIONS -> victim.network().cutAll();
      case STALL_DATABASE_CONNECTIONS -> {
        (random.nextBoolean() ? List.of(victim) : rig.instances())
            .forEach(instance -> instance.network().stallAll(stall));
        Thread.sleep(stall.toMillis());
      }
      case CUT_BEFORE_ADMISSION_COMMITS -> admission.spring(CUT_BEFORE);
      case CUT_AFTER_ADMISSION_COMMITS -> admission.spring(CUT_AFTER);
      case STALL_BEFORE_ADMISSION_COMMITS -> admission.spring(STALL_BEFORE);
      case CUT_BEFORE_ANSWER_COMMITS -> answer.spring(CUT_BEFORE);
      case CUT_AFTER_ANSWER_COMMITS -> answer.spring(CUT_AFTER);
      case STALL_WHILE_ANSWER_COMMITS -> answer.spring(STALL_MIDWAY);
      case STALL_AFTER_ANSWER_COMMITS -> answer.spring(STALL_AFTER);
      case MODEL_HANGS -> spell(run.model(), Mood.HANGS);
      case MODEL_FAILS -> spell(run.model(), Mood.FAILS);
      case MODEL_IS_DOWN -> outage(run);
      case MODEL_THROTTLES -> spell(run.model(), Mood.THROTTLES);
      case MODEL_OVER_REPORTS -> spell(run.model(), Mood.OVER_REPORTS);
      case CUT_MODEL_CONNECTIONS -> rig.modelNetworks().forEach(TcpProxy::cutAll);
      case STALL_MODEL_CONNECTIONS -> {
        rig.modelNetworks().forEach(network -> network.stallAll(stall));
        Thread.sleep(stall.toMillis());
      }
      case DROP_CLIENTS -> dropClients(run.students());
      case LOWER_LIMITS -> lowerLimits(run.board(), random);
      case KILL_RENDER_JOB -> run.renderJobs().kill(random.nextInt(1, 3));
      case RUN_RENDER_JOB_TWICE -> run.renderJobs().run(2);
      case MIGRATE -> migrate(run);
    }
  }

  private static <T> T any(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }

  private record Ambush(Instance victim, Predicate<String> statement, Duration stall) {
    void spring(Mishap mishap) throws Exception {
      victim.network().trap(statement, mishap, stall).get(Rig.PATIENCE.toSeconds(), SECONDS);
      if (mishap != CUT_BEFORE && mishap != CUT_AFTER) {
        Thread.sleep(stall.toMillis());
      }
    }
  }

  private static void spell(ScriptedModel model, Mood mood) {
    int before = model.count();
    model.moods().add(mood);
    Rig.await("a call while the model " + mood, () -> model.count() > before);
    Instant end = Instant.now().plus(LONGEST_SPELL);
    Rig.await("the spell", () -> model.count() >= before + SPELL || Instant.now().isAfter(end));
    model.moods().remove(mood);
  }

  /** Until an instance has stopped calling it. */
  private static void outage(FaultRun run) {
    int before = run.students().howManySpared();
    int calls = run.model().count();
    run.model().moods().add(Mood.IS_DOWN);
    Rig.await("a call while the model is down", () -> run.model().count() > calls);
    Rig.await("a breaker to open", () -> run.students().howManySpared() > before);
    run.model().moods().remove(Mood.IS_DOWN);
  }

  private static void dropClients(Students students) {
    int before = students.howManyLeft();
    students.restless(true);
    Rig.await("students to leave", () -> students.howManyLeft() >= before + SPELL);
    students.restless(false);
  }

  /** To just above or below what is spent, and so below what is spent and held. */
  private static void lowerLimits(Board board, Random random) {
    for (int i = 0; i < 3; i++) {
      SchoolId school = any(board.schools(), random);
      long room = random.nextLong(-2 * Tariff.HOLD, Tariff.HOLD);
      Rig.await(
          "a limit to be lowered",
          () -> {
            try {
              board.leaveRoom(school, room);
              return true;
            } catch (DatabaseException | Refusal anotherFault) {
              return false;
            }
          });
    }
  }

  /** It may fail cleanly, for want of a lock or because of another fault. */
  private static void migrate(FaultRun run) {
    try {
      Migrator.migrate(
          run.rig().settings(Login.OWNER), "faults/migration.sql", Duration.ofSeconds(2));
      run.report().count("Migrations", "completed");
    } catch (SetupException e) {
      boolean noLock = e.getMessage().contains("never got a table's lock");
      run.report().count("Migrations", noLock ? "never got a lock" : "failed");
    }
  }
}
