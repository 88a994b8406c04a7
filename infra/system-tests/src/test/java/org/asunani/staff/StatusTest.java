package org.asunani.staff;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.asunani.config.Setting.ASUNANI_MAX_OUTPUT_TOKENS;
import static org.asunani.config.Setting.ASUNANI_MODEL_PROVIDER;

import java.io.IOException;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.asunani.config.Env;
import org.asunani.config.ModelInUse;
import org.asunani.money.Money;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.text.StaffLanguage;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.money.limit.Limits;
import org.asunani.staff.money.price.Price;
import org.asunani.staff.school.status.SchoolStatus;
import org.asunani.staff.school.status.SchoolStatus.Cause;
import org.asunani.staff.school.status.Statuses;
import org.asunani.student.StudentService;
import org.asunani.testbed.Login;
import org.asunani.testbed.StudentClient;
import org.asunani.testing.CommandRun;
import org.asunani.testing.TestConsole;
import org.asunani.testing.TestDeployment;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * A school's status beside what a real question gets, so that the two sets of rules cannot drift.
 */
class StatusTest {
  /** Not the default, so that both functions must read it. */
  private static final int OUTPUT_CAP = 2048;

  /** 150 yen a dollar, for 16,384 tokens at $0.30 and 2,048 at $2.50 a million. */
  private static final long HOLD = 1_505_280;

  private static final long LIMIT = 5_000_000_000L;

  @AutoClose
  static final TestDeployment deployment =
      new TestDeployment(env -> env.with(ASUNANI_MAX_OUTPUT_TOKENS, OUTPUT_CAP));

  static final Env staff =
      deployment.db.env(Login.STAFF).with(ASUNANI_MAX_OUTPUT_TOKENS, OUTPUT_CAP);
  @AutoClose static final TestConsole console = new TestConsole(staff, deployment.clock);

  // Both start now, since neither would once the currency differs.
  static final StudentService withModel = deployment.student();
  static final StudentService withoutModel =
      deployment.startInstance(env -> env.with(ASUNANI_MODEL_PROVIDER, "none"));

  private TestDeployment.School school = deployment.newSchool();
  private String code = school.code("1-A");
  private boolean hasModel = true;

  @AfterEach
  void mendTheBoard() {
    hasModel = true;
    deployment.db.sql(
        """
        UPDATE deployment SET paused = false, currency = 'JPY';
        UPDATE model_price SET valid_from = '2026-01-01' WHERE valid_from = '2027-01-20'
        """);
  }

  @ParameterizedTest
  @EnumSource
  void eachStatusIsWhatAStudentGets(Cause cause) throws IOException {
    bringAbout(cause);

    assertThat(status().causes()).containsExactly(cause);
    assertThat(aStudentGets()).isEqualTo(outcomeOf(cause));
    for (StaffLanguage language : StaffLanguage.values()) {
      assertThat(cause.label().in(language) + cause.explanation().in(language))
          .doesNotContain("{", "¥");
    }
  }

  @Test
  void ofSeveralCausesTheFirstIsTheOneThatAStudentMeets() throws IOException {
    var random = new Random(14);
    List<Cause> causes = new ArrayList<>(List.of(Cause.values()));
    for (int round = 0; round < 15; round++) {
      Collections.shuffle(causes, random);
      causes.subList(0, 3).stream().sorted(Collections.reverseOrder()).forEach(this::bringAbout);

      assertThat(aStudentGets())
          .as("%s", causes.subList(0, 3))
          .isEqualTo(outcomeOf(status().first()));
      mendTheBoard();
      school = deployment.newSchool();
      code = school.code("1-A");
    }
  }

  @Test
  void exactlyOneHoldIsEnoughAndOneLinkWithRoom() throws IOException {
    month(LIMIT - HOLD, 0);
    bringAbout(Cause.LINKS_USED_UP);
    code = school.code("1-B");

    assertThat(status().first()).isEqualTo(Cause.TAKING_QUESTIONS);
    assertThat(aStudentGets()).isEqualTo("done");
    assertThat(status().first()).isEqualTo(Cause.MONEY_USED_UP);
  }

  @Test
  void everyPageFollowsAWrongPriceItsMendingAndATopUp() throws IOException {
    console.arrange(price("10000").set());
    school.monthlyLimit("1000");
    assertThat(aStudentGets()).isEqualTo("spend_limit_reached");
    assertShownEverywhere(Cause.MONEY_USED_UP);

    console.arrange(price("10000").remove());
    assertShownEverywhere(Cause.TAKING_QUESTIONS);

    school.monthlyLimit("1");
    assertThat(status().first()).isEqualTo(Cause.MONEY_USED_UP);
    console.arrange(Limits.topUp(id(), YearMonth.of(2027, 1), new Money(HOLD)));
    assertThat(status().first()).isEqualTo(Cause.TAKING_QUESTIONS);
    assertThat(aStudentGets()).isEqualTo("done");
  }

  private void assertShownEverywhere(Cause cause) {
    String label = cause.label().toString();
    String who = TestConsole.FIRST_ADMIN;
    var teacher = console.hire(Role.TEACHER, id());
    var finance = console.hire(Role.FINANCE, null);
    String teachers = teacher.get("/schools/" + school.id + "/notices").succeeded();
    assertThat(teachers).doesNotContain("¥");
    assertThat(
            List.of(
                teachers,
                console.as(who).get("/admin/schools/" + school.id).succeeded(),
                finance.get("/finance/schools/" + school.id).succeeded(),
                row(console.as(who).get("/admin/schools").succeeded()),
                row(finance.get("/finance").succeeded())))
        .allSatisfy(page -> assertThat(page).containsOnlyOnce(">" + label + "<"));
    assertThat(CommandRun.of(staff, deployment.clock, "school", "list").succeeded().lines())
        .filteredOn(line -> line.startsWith(school.id + ","))
        .singleElement()
        .asString()
        .endsWith("," + cause);
  }

  private String row(String list) {
    int start = list.indexOf("(" + school.id + ")");
    return list.substring(start, list.indexOf("</tr>", start));
  }

  private void bringAbout(Cause cause) {
    switch (cause) {
      case CLOSED -> {
        school.revokeLinks("1-A");
        inSchool("UPDATE school SET closed_at = now() WHERE school_id = ?");
      }
      case NO_LINK -> school.revokeLinks("1-A");
      case NO_MODEL_DEPLOYED -> hasModel = false;
      case NO_MODEL -> inSchool("UPDATE school SET uses_model = false WHERE school_id = ?");
      case NO_PRICE ->
          deployment.db.sql(
              "UPDATE model_price SET valid_from = '2027-01-20' WHERE valid_from = '2026-01-01'");
      case OTHER_CURRENCY -> deployment.db.sql("UPDATE deployment SET currency = 'USD'");
      case ALL_PAUSED -> deployment.db.sql("UPDATE deployment SET paused = true");
      case PAUSED -> school.pause();
      case ZERO_DEVICE_PER_MINUTE -> school.limit("device_per_minute", 0);
      case ZERO_LINK_PER_MINUTE -> school.limit("link_per_minute", 0);
      case ZERO_LINK_PER_DAY -> school.limit("link_per_day", 0);
      case LINKS_USED_UP ->
          inSchool(
              """
              INSERT INTO link_day (school_id, link_id, day, questions)
              SELECT school_id, id, '2027-01-19', link_per_day
              FROM class_link JOIN school_gate USING (school_id) WHERE school_id = ?
              """);
      case ZERO_DAILY_QUESTIONS -> school.limit("daily_questions", 0);
      case DAY_USED_UP ->
          inSchool(
              """
              INSERT INTO day_spend (school_id, day, questions)
              SELECT school_id, '2027-01-19', daily_questions FROM school_gate WHERE school_id = ?
              """);
      case ZERO_MONTHLY -> school.monthlyLimit("0");
      case MONEY_USED_UP -> month(LIMIT - HOLD + 1, 0);
      case MONEY_HELD -> month(LIMIT - HOLD, 1);
      case TAKING_QUESTIONS -> {}
    }
  }

  private static String outcomeOf(Cause cause) {
    return switch (cause) {
      case CLOSED, NO_LINK -> "link_gone";
      case NO_MODEL_DEPLOYED, NO_MODEL -> "search only";
      case NO_PRICE, OTHER_CURRENCY -> "quota_unavailable";
      case ALL_PAUSED, PAUSED -> "paused";
      case ZERO_DEVICE_PER_MINUTE -> "rate_limited_device";
      case ZERO_LINK_PER_MINUTE -> "rate_limited_link";
      case ZERO_LINK_PER_DAY, LINKS_USED_UP -> "rate_limited_link_daily";
      case ZERO_DAILY_QUESTIONS, DAY_USED_UP -> "rate_limited_school_daily";
      case ZERO_MONTHLY, MONEY_USED_UP -> "spend_limit_reached";
      case MONEY_HELD -> "busy";
      case TAKING_QUESTIONS -> "done";
    };
  }

  /** Opens the page, and asks if it offers that. */
  private String aStudentGets() throws IOException {
    var student = StudentClient.of((hasModel ? withModel : withoutModel).port(), code);
    var page = student.open("/api/class", null);
    if (page.getResponseCode() == 410) {
      return "link_gone";
    } else if (page.getResponseCode() == 200) {
      try (var body = page.getInputStream()) {
        if (new String(body.readAllBytes(), UTF_8).contains("\"model\":\"none\"")) {
          return "search only";
        }
      }
    }
    return student.ask("遠足の持ち物は？").outcome();
  }

  private SchoolStatus status() {
    var statuses = Statuses.from(hasModel ? staff : staff.with(ASUNANI_MODEL_PROVIDER, "none"));
    return console
        .database()
        .readAcrossSchools(
            tx -> statuses.of(tx, School.allEvenClosed(tx), deployment.clock.instant()))
        .get(id());
  }

  private void month(long spent, long held) {
    deployment.db.sql(
        "UPDATE month_spend SET spent_micros = ?, held_micros = ? WHERE school_id = ?",
        spent,
        held,
        school.id);
  }

  private void inSchool(String sql) {
    deployment.db.sql(sql, school.id);
  }

  private SchoolId id() {
    return new SchoolId(school.id);
  }

  private static Price price(String output) {
    return Price.of(ModelInUse.DEFAULT_MODEL, "global", "2027-01-10", "0.3", "", output);
  }
}
