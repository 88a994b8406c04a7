package org.asunani.testing;

import static org.asunani.config.Setting.ASUNANI_CONNECTION_TIMEOUT_MS;
import static org.asunani.config.Setting.ASUNANI_DB_URL;
import static org.asunani.config.Setting.ASUNANI_HOST;
import static org.asunani.config.Setting.ASUNANI_POOL_SIZE;
import static org.asunani.config.Setting.PORT;
import static org.asunani.config.Setting.VERTEX_EMULATOR_HOST;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.asunani.config.Env;
import org.asunani.db.PoolSettings;
import org.asunani.emulator.VertexEmulator;
import org.asunani.link.LinkCode;
import org.asunani.migration.Migrator;
import org.asunani.money.Money;
import org.asunani.school.SchoolYear;
import org.asunani.student.StudentService;
import org.asunani.testbed.Login;
import org.asunani.testbed.Stack;
import org.asunani.testbed.StudentClient;
import org.asunani.text.Bundled;

/**
 * A real database, the emulator and the student function over real HTTP, all on one test clock.
 * Tests can share one, and keep apart by each taking a {@link #newSchool}.
 */
public final class TestDeployment implements AutoCloseable {
  private final Stack parts = new Stack();
  private final AtomicInteger schools = new AtomicInteger();
  private final UnaryOperator<Env> settings;
  private StudentService student;
  private StudentService secondStudent;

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

  /** A second instance with the usual settings, started on first use. */
  public synchronized StudentService secondStudent() {
    if (secondStudent == null) {
      secondStudent = startInstance(UnaryOperator.identity());
    }
    return secondStudent;
  }

  /** One more instance, which stops with the deployment. */
  public StudentService startInstance(UnaryOperator<Env> changes) {
    return parts.push(StudentService.start(changes.apply(studentEnv()), clock));
  }

  public String url() {
    return "http://127.0.0.1:" + student().port();
  }

  /** A school in Tokyo with the classes 1-A and 1-B, default limits and no notices. */
  public School newSchool() {
    return newSchoolIn("Asia/Tokyo", "JP");
  }

  public School newSchoolIn(String zone, String country) {
    String id = "school-" + schools.incrementAndGet();
    db.sql(
        """
        UPDATE deployment SET currency = 'JPY' WHERE currency IS NULL;
        INSERT INTO school (school_id, name, zone, country, plan, created_at)
        VALUES (?, '凪ヶ丘高校', ?, ?, 'standard', ?::timestamptz);
        INSERT INTO school_class VALUES (?, '1-A', '1'), (?, '1-B', '1');
        INSERT INTO school_gate (school_id, monthly_micros) VALUES (?, 0)
        """,
        id,
        zone,
        country,
        now(),
        id,
        id,
        id);
    return new School(id, ZoneId.of(zone), country).monthlyLimit("5000");
  }

  /** For a test that holds the database's replies back, and must not be taken for an outage. */
  public static Env toleratingSilence(Env env) {
    return env.with(ASUNANI_DB_URL, PoolSettings.url(env) + "&socketTimeout=60");
  }

  /**
   * Lets a SQL function wait five times as long for a lock, since on a loaded machine its holder
   * may get no CPU. A timeout that is far too short still shows. The result undoes the change.
   */
  @CanIgnoreReturnValue
  public Runnable lengthenLockTimeout(String function) {
    long millis =
        db.number(
            """
            SELECT (1000 * extract(epoch FROM split_part(setting, '=', 2)::interval))::int
            FROM pg_proc, unnest(proconfig) setting
            WHERE proname = ? AND starts_with(setting, 'lock_timeout=')
            """,
            function);
    String change = "ALTER FUNCTION " + function + " SET lock_timeout = '%dms'";
    db.sql(change.formatted(5 * millis));
    return () -> db.sql(change.formatted(millis));
  }

  /** Each counter of any school that differs from its ledger and open holds. */
  public List<String> miscounts() {
    return db.sql(Bundled.text("quota/miscounts.sql"));
  }

  /** One school of the deployment. Staff's changes are made in SQL, without the staff function. */
  public final class School {
    public final String id;

    private final ZoneId zone;
    private final String country;

    private School(String id, ZoneId zone, String country) {
      this.id = id;
      this.zone = zone;
      this.country = country;
    }

    /** The first day of the school year that the clock is in. */
    public String year() {
      LocalDate today = LocalDate.ofInstant(clock.instant(), zone);
      return SchoolYear.containing(today, SchoolYear.usualEnd(country)).firstDay().toString();
    }

    /** The code of a new link. */
    public String code(String className) {
      LinkCode code = LinkCode.random();
      db.sql(
          """
          INSERT INTO class_link (school_id, id, class_name, code_hash, preview, created_at, expires_at)
          VALUES (?, gen_random_uuid(), ?, ?, false, ?::timestamptz, ?::timestamptz + interval '210 days')
          """,
          id,
          className,
          code.hash().toString(),
          now(),
          now());
      return code.printed();
    }

    /** A device on a new link, asking the usual instance. */
    public StudentClient student(String className) {
      return StudentClient.of(TestDeployment.this.student().port(), code(className));
    }

    public void revokeLinks(String className) {
      db.sql(
          "UPDATE class_link SET revoked_at = ?::timestamptz WHERE school_id = ? AND class_name = ?",
          now(),
          id,
          className);
    }

    public void pause() {
      db.sql("UPDATE school_gate SET paused = true WHERE school_id = ?", id);
    }

    /** Sets one column of {@code school_gate}, by the database function that staff use. */
    public School limit(String column, long value) {
      // set_limits would pass over a column that does not exist, but "gate.%s" does not.
      db.sql(
          """
          SELECT gate.%s,
                 set_limits(jsonb_build_array(to_jsonb(gate) || jsonb_build_object(?, ?)), ?::timestamptz)
          FROM school_gate gate WHERE school_id = ?
          """
              .formatted(column),
          column,
          value,
          now(),
          id);
      return this;
    }

    public School monthlyLimit(String yen) {
      return limit("monthly_micros", Money.ofUnits(new BigDecimal(yen)).micros());
    }

    /** Lifts the limits on rates and days, and leaves the one on money. */
    public School unhurried() {
      Stream.of("daily_questions", "link_per_day", "link_per_minute", "device_per_minute")
          .forEach(column -> limit(column, 100_000));
      return this;
    }

    /** By the database function that the sweep uses. */
    public void closeExpiredHolds() {
      db.sql("SELECT close_expired_holds(?, ?::timestamptz)", id, now());
    }

    /** For the whole school where {@code className} is null; {@code day} may be null too. */
    public School notice(String key, String title, String body, String className, String day) {
      db.sql(
          """
          INSERT INTO notice (school_id, key, title, body, class_name, first_day, last_day, school_year, updated_at)
          VALUES (?, ?, ?, ?, ?, ?::date, ?::date, ?::date, now())
          """,
          id,
          key,
          title,
          body,
          className,
          day,
          day,
          className == null ? null : year());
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

  private String now() {
    return clock.instant().toString();
  }

  @Override
  public void close() {
    parts.close();
  }
}
