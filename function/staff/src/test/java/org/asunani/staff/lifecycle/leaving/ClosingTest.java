package org.asunani.staff.lifecycle.leaving;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.asunani.school.SchoolId;
import org.asunani.staff.Asking;
import org.asunani.staff.ConsoleFixture;
import org.asunani.staff.Importing;
import org.asunani.staff.base.input.Fingerprint;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.console.Submission;
import org.asunani.staff.money.limit.Limit;
import org.asunani.staff.money.limit.Limits;
import org.asunani.staff.school.Classes;
import org.asunani.staff.school.member.Members;
import org.asunani.staff.school.setup.Schools;
import org.asunani.testbed.Login;
import org.asunani.testing.ConsoleUser;
import org.asunani.testing.TestConsole;
import org.junit.jupiter.api.Test;

class ClosingTest extends ConsoleFixture {
  private static final String MARK = "zqx";
  private static final String PAGE = "/admin/schools/north/leaving";
  private static final String TABLES =
      "SELECT relname FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relkind = 'r'";

  private final Asking north = school("north", "School " + MARK);
  private final ConsoleUser admin = console.as(TestConsole.FIRST_ADMIN);

  @Test
  void aSecondTapOnCloseGetsTheFirstResult() {
    String[] form = {"confirm", "north", "once", Submission.newToken()};
    assertThat(admin.post(PAGE, form).status()).isEqualTo(303);
    long events = auditEvents();

    assertThat(admin.post(PAGE, form).status()).isEqualTo(303);
    assertThat(auditEvents()).isEqualTo(events);
    assertThat(admin.post(PAGE, "confirm", "north", "once", Submission.newToken()).status())
        .isEqualTo(404);
  }

  @Test
  void noTextOrAddressIsLeftOutsideTheAuditTrailAndTheNeighbourIsUntouched() {
    Asking south = school("south");
    fill(north, MARK);
    fill(south, "kept");
    console.hire("both@example.org", Role.TEACHER, north.school);
    ConsoleUser both = console.hire("both@example.org", Role.TEACHER, south.school);
    String[] forBoth = {"source", "City", "title", "Snow", "school", "north", "school", "south"};
    admin.post("/admin/publishing/new?kind=notice", forBoth).succeeded();
    assertThat(tablesWithRowsOf("north")).containsAll(db.sql("SELECT erased_tables()"));
    assertThat(tablesThatSay(MARK)).contains("school", "write_rate", "feed", "source_item");
    List<String> neighbour = rowsOf("south");

    admin.post(PAGE, "confirm", "ＮＯＲＴＨ").succeeded();
    assertThat(rowsOf("south")).containsExactlyInAnyOrderElementsOf(neighbour);
    String[] forAll = {"source", "Later", "title", "Later", "everywhere", "true"};
    admin.post("/admin/publishing/new?kind=notice", forAll).succeeded();

    assertThat(tablesThatSay(MARK)).containsExactly("audit_event");
    assertThat(tablesThatSay("north"))
        .containsExactlyInAnyOrder(
            "school",
            "audit_event",
            "ledger",
            "school_gate",
            "month_spend",
            "day_spend",
            "link_day",
            "use_month");
    assertThat(both.get("/schools/south/notices").status()).isEqualTo(200);
    assertThat(both.get("/schools/north/notices").status()).isEqualTo(404);
  }

  @Test
  void itsMoneyStillAddsUpAndNothingElseKnowsIt() {
    north.spendByHundreds(300);
    north.hold(20);
    close();
    db.ageHolds(Duration.ofMinutes(5));

    assertThat(sweep().holdsClosed()).isOne();
    assertThat(ledgerFaults()).isEmpty();
    assertThat(db.sql("SELECT * FROM alert")).isEmpty();
    assertThat(db.sql("SELECT monthly_micros FROM school_gate")).containsExactly("0");
    ConsoleUser finance = console.hire(Role.FINANCE, null);
    assertThat(finance.get("/finance/statement.csv").succeeded()).contains("north", "320");
    assertThat(finance.get("/finance/schools/north").succeeded()).contains("320");
    assertThat(finance.get("/finance/schools/north/charges.csv").succeeded())
        .contains("flat,global,0,20");
    assertThat(admin.get("/audit").succeeded()).contains("Closed the school", MARK);
    assertThat(admin.get("/admin/schools").succeeded()).doesNotContain("/admin/schools/north");
    assertThat(admin.get(PAGE).body()).contains("has been closed");
    for (var write :
        List.of(
            Schools.add(School.of("north", "Again"), console.database().exchange()),
            Classes.add(north.school, "2-A"),
            Limits.setMany(Map.of(north.school, Map.of(Limit.MONTHLY, 5L))),
            Closing.of(north.school, "north"))) {
      assertThatThrownBy(() -> console.arrange(write)).hasMessageContaining("has been closed");
    }
  }

  @Test
  void itNeedsAnAdminTheTypedIdAndEveryCallSeenEvenOneThatRaces() throws Exception {
    ConsoleUser teacher = console.hire(Role.TEACHER, north.school);
    assertThat(teacher.post(PAGE, "confirm", "north").status()).isEqualTo(403);
    assertThat(admin.post(PAGE, "confirm", "yes").status()).isEqualTo(400);

    try (Connection student = db.connect(Login.STUDENT)) {
      student.setAutoCommit(false);
      student
          .createStatement()
          .execute(
              "SELECT record_help_call('north', '%s', 'abuse', '%s')"
                  .formatted(north.link, clock.instant()));
      var closing = CompletableFuture.supplyAsync(() -> admin.post(PAGE, "confirm", "north"));
      awaitWaiting(closing);
      student.commit();

      assertThat(closing.get().status()).isEqualTo(409);
      assertThat(closing.get().body()).contains("has not been seen");
    }
    assertThat(db.number("SELECT count(*) FROM help_call")).isOne();
    assertThat(teacher.get("/schools/north/notices").status()).isEqualTo(200);

    db.sql("UPDATE help_call SET seen_at = now()");
    admin.post(PAGE, "confirm", "north").succeeded();
  }

  @Test
  void aWriteThatBeganBeforeTheCloseEndedIsRefused() throws Exception {
    var member = new Members.Member("late@example.org", Role.TEACHER, north.school);
    try (Connection closing = DriverManager.getConnection(db.superuserUrl())) {
      closing.setAutoCommit(false);
      // Sent together, since a session that holds the gate and pauses for two seconds is ended.
      closing
          .createStatement()
          .execute(
              "SELECT close_school('north', now()); SET LOCAL idle_in_transaction_session_timeout = 0");
      var adding = CompletableFuture.runAsync(() -> console.arrange(Members.add(member)));
      awaitWaiting(adding);
      closing.commit();

      assertThatThrownBy(adding::get).hasMessageContaining("has been closed");
    }
    assertThat(db.sql("SELECT email FROM staff_member")).isEmpty();
  }

  @Test
  void aLaterTableIsErasedTooAndOneThatMightHideItsRowsStopsTheClose() throws SQLException {
    try (Connection owner = db.connect(Login.OWNER)) {
      var sql = owner.createStatement();
      sql.execute(
          """
          CREATE TABLE later (school_id text, class_name text,
                              FOREIGN KEY (school_id, class_name) REFERENCES school_class);
          INSERT INTO later VALUES ('north', '1-A')
          """);
      assertThatThrownBy(this::close).hasMessageContaining("later lacks the policy");

      sql.execute("CALL isolate_by_school('later')");
    }
    close();
    assertThat(db.sql("SELECT * FROM later")).isEmpty();
  }

  private void close() {
    console.arrange(Closing.of(north.school, "north"));
  }

  private void awaitWaiting(CompletableFuture<?> unlessDone) {
    String waiting =
        "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
    while (db.number(waiting) == 0) {
      assertThat(unlessDone).isNotDone();
    }
  }

  /** Gives every table a row of the school's, with the mark wherever there is text. */
  private void fill(Asking asking, String mark) {
    SchoolId id = asking.school;
    console.arrange(Classes.add(id, mark, mark));
    asking.spendByHundreds(100);
    asking.callForHelp("bullying");
    ConsoleUser teacher = console.hire(mark + "@example.org", Role.TEACHER, id);
    teacher
        .post("/schools/" + id + "/names", "names", mark, "began_from", Fingerprint.of(List.of()))
        .succeeded();
    Importing.csv(console, id, mark, "key,title,body\n" + mark + "," + mark + "," + mark);
    db.sql(
        """
        UPDATE help_call SET seen_at = now();
        INSERT INTO timetable_day VALUES ('ID', 'MARK', 1, 'MARK', 'MARK', '2026-04-01');
        INSERT INTO timetable_change VALUES ('ID', 'MARK', '2027-02-01', 'MARK', 'MARK', false, '2026-04-01');
        INSERT INTO timetable_save VALUES ('ID', 'MARK', 1, '2026-04-01', '2027-02-01', '"MARK"');
        INSERT INTO closure (id, school_id, class_name, first_day, last_day, reason, created_at)
          VALUES (gen_random_uuid(), 'ID', 'MARK', '2027-02-02', '2027-02-02', 'MARK', now());
        INSERT INTO rendering VALUES ('ID', 'MARK', 'pt', 'MARK', 'MARK', true);
        INSERT INTO rendering_try VALUES ('ID', 'MARK', 'pt', 1);
        INSERT INTO rendering_part VALUES ('ID', 'MARK', 'MARK', 'pt', 'MARK', 'MARK');
        INSERT INTO declined_offer SELECT school_id, key, 'tie' FROM notice WHERE school_id = 'ID';
        INSERT INTO source_delivery VALUES ('ID', gen_random_uuid(), 1, NULL, 1);
        INSERT INTO open_day VALUES ('ID', '2027-02-11');
        INSERT INTO attachment VALUES ('ID', gen_random_uuid() || '.pdf', 1, 'x');
        INSERT INTO helpline VALUES ('ID', 1, 'MARK', 'MARK', 'MARK');
        INSERT INTO message SELECT school_id, id, 'MARK', 'MARK', now(), 'MARK', 'MARK', '{MARK}', true
          FROM ledger WHERE school_id = 'ID';
        INSERT INTO shared_answer SELECT school_id, 'MARK', id, id, '{MARK}', now()
          FROM message WHERE school_id = 'ID';
        INSERT INTO mailbox VALUES ('ID', 'teacher', 'MARK@example.org');
        INSERT INTO feed SELECT id, school_id, 'https://example.org/MARK', now(), now(), now(), '', now(), 0, '{"all": []}'
          FROM notice_source WHERE school_id = 'ID';
        INSERT INTO link_flood SELECT school_id, id, '2027-02-01' FROM class_link WHERE school_id = 'ID';
        INSERT INTO alert VALUES ('ID', 'over_hold', '2027-02-01', 'MARK', now())
        """
            .replace("ID", id.value())
            .replace("MARK", mark));
  }

  private List<String> tablesThatSay(String text) {
    return db.sql(TABLES).stream()
        .filter(
            table ->
                db.number(
                        "SELECT count(*) FROM " + table + " t WHERE t::text LIKE ?",
                        "%" + text + "%")
                    > 0)
        .toList();
  }

  private List<String> tablesWithRowsOf(String school) {
    return db.sql(TABLES).stream().filter(table -> !rowsOf(school, table).isEmpty()).toList();
  }

  private List<String> rowsOf(String school) {
    return db.sql(TABLES).stream().flatMap(table -> rowsOf(school, table).stream()).toList();
  }

  private List<String> rowsOf(String school, String table) {
    return db.sql(
        "SELECT t::text FROM " + table + " t WHERE to_jsonb(t) ->> 'school_id' = ?", school);
  }
}
