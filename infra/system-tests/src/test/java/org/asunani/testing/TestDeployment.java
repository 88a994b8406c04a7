package org.asunani.testing;

import static org.asunani.config.Setting.ASUNANI_CONNECTION_TIMEOUT_MS;
import static org.asunani.config.Setting.ASUNANI_HOST;
import static org.asunani.config.Setting.ASUNANI_POOL_SIZE;
import static org.asunani.config.Setting.PORT;
import static org.asunani.config.Setting.VERTEX_EMULATOR_HOST;

import com.google.common.collect.ObjectArrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.asunani.config.Env;
import org.asunani.emulator.VertexEmulator;
import org.asunani.migration.Migrator;
import org.asunani.student.StudentService;
import org.asunani.testbed.Login;
import org.asunani.testbed.Stack;
import org.asunani.testbed.StudentClient;

/**
 * A real database, the emulator and the student function over real HTTP, all on one test clock.
 * Tests can share one, and keep apart by each taking a {@link #newSchool}.
 */
public final class TestDeployment implements AutoCloseable {
  private final Stack parts = new Stack();
  private final AtomicInteger schools = new AtomicInteger();
  private final UnaryOperator<Env> settings;
  private StudentService student;

  public final TestClock clock = new TestClock();
  public final TestDatabase db = parts.push(TestDatabase.migratedBy(Migrator::migrate));
  public final VertexEmulator model = parts.push(VertexEmulator.start());

  public TestDeployment() {
    this(UnaryOperator.identity());
  }

  /** {@code settings} changes the student function's. */
  public TestDeployment(UnaryOperator<Env> settings) {
    this.settings = settings;
  }

  public Env studentEnv() {
    return settings.apply(
        db.env(Login.STUDENT)
            .with(ASUNANI_HOST, "127.0.0.1")
            .with(PORT, 0)
            .with(ASUNANI_POOL_SIZE, 4)
            // So that a loaded machine is slow, and does not refuse.
            .with(ASUNANI_CONNECTION_TIMEOUT_MS, 10_000)
            .with(VERTEX_EMULATOR_HOST, model.address()));
  }

  /** The usual instance, started on first use. */
  public synchronized StudentService student() {
    if (student == null) {
      student = startInstance(UnaryOperator.identity());
    }
    return student;
  }

  /** One more instance, which stops with the deployment. */
  public StudentService startInstance(UnaryOperator<Env> changes) {
    return parts.push(StudentService.start(changes.apply(studentEnv()), clock));
  }

  public String url() {
    return "http://127.0.0.1:" + student().port();
  }

  /** Runs the asunani command as the staff role. */
  public CommandRun run(String... args) {
    return CommandRun.of(db.env(Login.STAFF), clock, args);
  }

  /** A school with the classes 1-A and 1-B, default limits and no notices. */
  public School newSchool(String... schoolAddOptions) {
    String id = "school-" + schools.incrementAndGet();
    run(concat(schoolAddOptions, "school", "add", id, "--name", "凪ヶ丘高校")).succeeded();
    run("class", "add", id, "1-A").succeeded();
    run("class", "add", id, "1-B").succeeded();
    return new School(id);
  }

  /** One school of the deployment. */
  public final class School {
    public final String id;

    private School(String id) {
      this.id = id;
    }

    /** The code of a new link. */
    public String code(String className) {
      String link = run("link", "create", id, className).succeeded().strip();
      return link.substring(link.indexOf('#') + 1);
    }

    /** A device on a new link, asking the usual instance. */
    public StudentClient student(String className) {
      return StudentClient.of(TestDeployment.this.student().port(), code(className));
    }

    /** Takes the options of {@code asunani limit set}. */
    public School limit(String... options) {
      run(concat(options, "limit", "set", id)).succeeded();
      return this;
    }

    /** Lifts the limits on rates and days, and leaves the one on money. */
    public School unhurried() {
      String many = "100000";
      return limit(
          "--daily-questions", many,
          "--link-per-day", many,
          "--link-per-minute", many,
          "--device-per-minute", many);
    }

    /** For the whole school where {@code className} is null; {@code day} may be null too. */
    public School notice(String key, String title, String body, String className, String day) {
      db.sql(
          """
          INSERT INTO notice (school_id, key, title, body, class_name, first_day, last_day, updated_at)
          VALUES (?, ?, ?, ?, ?, ?::date, ?::date, now())
          """,
          id,
          key,
          title,
          body,
          className,
          day,
          day);
      return this;
    }

    public School notice(String key, String title, String body) {
      return notice(key, title, body, null, null);
    }

    /** Each ledger row as {@code outcome|charged_micros}, oldest first. */
    public List<String> ledger() {
      return db.sql(
          "SELECT outcome, charged_micros FROM ledger WHERE school_id = ? ORDER BY admitted_at, ctid",
          id);
    }

    /** The month counters' totals, as {@code spent_micros|held_micros|questions}. */
    public String counters() {
      return db.sql(
              """
              SELECT coalesce(sum(spent_micros), 0), coalesce(sum(held_micros), 0),
                     coalesce(sum(questions), 0)
              FROM month_spend WHERE school_id = ?
              """,
              id)
          .get(0);
    }
  }

  private static String[] concat(String[] options, String... command) {
    return ObjectArrays.concat(command, options, String.class);
  }

  @Override
  public void close() {
    parts.close();
  }
}
