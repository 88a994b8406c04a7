package org.asunani.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.asunani.config.Setting.ASUNANI_STREAM_CONNECTION;
import static org.asunani.testing.Devices.movedTo;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.asunani.config.Env;
import org.asunani.student.StudentService;
import org.asunani.student.pool.StreamConnection;
import org.asunani.testbed.StudentClient;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Runs each test in {@code held} and in {@code released} mode, on a school of its own. Whatever a
 * test does, no connection may leak, and the counters must equal the ledger.
 */
@ParameterizedClass
@EnumSource(StreamConnection.class)
public abstract class InBothModes {
  protected static final String QUESTION = "調理実習の持ち物は？";
  protected static final Duration PATIENTLY = Duration.ofSeconds(60);
  protected static final String THE_HOLD = "estimated|1121280";

  private record Run(Class<?> tests, StreamConnection mode) {}

  private static final Map<Run, TestDeployment> DEPLOYMENTS = new ConcurrentHashMap<>();

  @Parameter protected StreamConnection mode;
  protected TestDeployment app;
  protected TestDeployment.School school;
  protected StudentClient student;
  private StudentService instance;
  private Runnable restoreGate = () -> {};

  @BeforeParameterizedClassInvocation
  static void deploy(StreamConnection mode, TestInfo test) {
    DEPLOYMENTS.put(
        new Run(test.getTestClass().orElseThrow(), mode),
        new TestDeployment(env -> env.with(ASUNANI_STREAM_CONNECTION, mode)));
  }

  @AfterParameterizedClassInvocation
  static void undeploy(StreamConnection mode, TestInfo test) {
    DEPLOYMENTS.remove(new Run(test.getTestClass().orElseThrow(), mode)).close();
  }

  @BeforeEach
  final void enrol() {
    app = DEPLOYMENTS.get(new Run(getClass(), mode));
    school = app.newSchool().unhurried().notice("cook", "調理実習", "持ち物：エプロン、三角巾");
    student = school.student("1-A");
    instance = app.student();
  }

  /** From here on, {@link #student} asks an instance with these settings. */
  protected final StudentService useInstance(UnaryOperator<Env> settings) {
    instance = app.startInstance(settings);
    student = movedTo(student, instance.port());
    return instance;
  }

  /** For a test whose questions are admitted while many others settle. */
  protected final void waitLongerAtTheGate() {
    restoreGate = app.lengthenLockTimeout("admit_question");
  }

  protected final void awaitModelCalls(int count) {
    await().atMost(PATIENTLY).until(() -> app.model.callCount() == count);
  }

  @AfterEach
  final void nothingLeaked() {
    restoreGate.run();
    app.model.reset();
    await()
        .pollDelay(Duration.ZERO)
        .atMost(PATIENTLY)
        .until(() -> instance.borrowedConnections() == 0);
    assertThat(app.miscounts()).isEmpty();
    if (!instance.equals(app.student())) {
      instance.close();
    }
  }
}
