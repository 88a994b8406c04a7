package org.asunani.student.quota;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.asunani.config.Setting.ASUNANI_CURRENCY;
import static org.asunani.config.Setting.ASUNANI_MODEL;
import static org.asunani.config.Setting.ASUNANI_USD_RATE;
import static org.asunani.testing.Devices.classmateOf;
import static org.asunani.testing.Devices.movedTo;

import io.grpc.Status;
import java.time.Duration;
import java.util.List;
import org.asunani.config.SetupException;
import org.asunani.emulator.Script;
import org.asunani.emulator.Script.Finish;
import org.asunani.emulator.Tokens;
import org.asunani.testbed.StudentClient;
import org.asunani.testing.TestDeployment;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** At 150 yen a dollar, an input token costs 45 micros, a cached one 4.5 and an output one 375. */
class MoneyTest {
  private static final String QUESTION = "明日の持ち物は？";

  @AutoClose static final TestDeployment APP = new TestDeployment();

  private final TestDeployment.School school = APP.newSchool();
  private final StudentClient student = school.student("1-A");

  @AfterEach
  void countersEqualTheLedger() {
    APP.model.reset();
    APP.clock.set("2027-01-19T20:00:00+09:00");
    assertThat(APP.miscounts()).isEmpty();
  }

  private static void modelUses(Tokens tokens) {
    APP.model.script(call -> Script.start().text("Yes.").finish(Finish.STOP, tokens));
  }

  private List<String> alerts() {
    return APP.db.sql("SELECT kind FROM alert WHERE school_id = ? ORDER BY kind", school.id);
  }

  @Test
  void thinkingIsChargedAsOutput() {
    modelUses(new Tokens(100, 0, 20, 400));
    student.ask(QUESTION);
    assertThat(school.ledger()).containsExactly("charged|" + (100 * 45 + 420 * 375));
  }

  @Test
  void cachedInputHasItsOwnPriceAndUsageIsARunningTotal() {
    APP.model.script(
        call ->
            Script.start()
                .text("a", new Tokens(1000, 800, 5, 0))
                .text("b", new Tokens(1000, 800, 12, 0))
                .finish(Finish.STOP, new Tokens(1000, 800, 30, 0)));
    student.ask(QUESTION);
    assertThat(school.ledger()).containsExactly("charged|" + (200 * 45 + 3600 + 30 * 375));
  }

  @Test
  void aChargeIsRoundedUpOnce() {
    modelUses(new Tokens(3, 3, 1, 0));
    student.ask(QUESTION);
    assertThat(school.ledger()).containsExactly("charged|389");
  }

  @Test
  void anAnswerWithNoUsageIsChargedItsHoldAsAnEstimate() {
    APP.model.script(call -> Script.start().text("Yes.").finish(Finish.STOP, null));
    assertThat(student.ask(QUESTION).outcome()).isEqualTo("done");
    assertThat(school.ledger()).containsExactly("estimated|1121280");
  }

  @Test
  void thousandsOfTinyChargesSumExactly() {
    // CI also runs it with 100,000, which takes a minute.
    int charges = Integer.getInteger("money.charges", 3000);
    school.limit("daily_questions", 100_000).limit("link_per_day", 100_000).monthlyLimit("5000");
    // Through the same two functions that every question uses; HTTP would be slow.
    APP.db.sql(
        """
        DO $$
        DECLARE
          link uuid := (SELECT id FROM class_link WHERE school_id = '%1$s');
          asked timestamptz := '2027-01-19T00:00:00+09:00';
          hold_id uuid;
        BEGIN
          FOR i IN 1..%2$d LOOP
            hold_id := gen_random_uuid();
            asked := asked + interval '1000000 seconds' / %2$d;
            PERFORM admit_question('%1$s', link, 'device', hold_id, asked, clock_timestamp() + interval '2 minutes',
                                   'gemini-3.5-flash-lite', 'global', 'JPY', 150, 16384, 1024,
                                   true, NULL, NULL, NULL, NULL, NULL, NULL);
            PERFORM settle_hold('%1$s', hold_id, 'charged', 1, 0, 0, asked, false, false, false);
            IF i %% 10 = 0 THEN COMMIT; SET LOCAL synchronous_commit = off; END IF;
          END LOOP;
        END $$
        """
            .formatted(school.id, charges));

    assertThat(school.counters()).isEqualTo(45 * charges + "|0|" + charges);
  }

  @Test
  void usageAboveTheHoldIsRecordedInFullAndRaisesAnAlert() {
    school.monthlyLimit("2");
    modelUses(Tokens.of(100_000, 0));

    assertThat(student.ask(QUESTION).outcome()).isEqualTo("done");
    assertThat(student.ask(QUESTION).outcome()).isEqualTo("spend_limit_reached");
    assertThat(school.ledger()).containsExactly("charged|4500000");
    assertThat(alerts()).containsExactly("over_hold", "spend_100", "spend_80");
  }

  @Test
  void eachAlertIsRecordedOnceWithItsEvent() {
    school.unhurried().monthlyLimit("11.3").limit("link_per_day", 10);
    modelUses(Tokens.of(16_384, 1024));

    for (int i = 0; i < 8; i++) {
      student.ask(QUESTION);
    }
    assertThat(alerts()).isEmpty();
    student.ask(QUESTION);
    assertThat(alerts()).containsExactly("spend_80");
    for (int i = 0; i < 3; i++) {
      student.ask(QUESTION);
    }
    assertThat(alerts()).containsExactly("link_day", "spend_100", "spend_80");
  }

  @Test
  void refusedQuestionsMoveNeitherTheDayNorTheMoney() {
    school.limit("device_per_minute", 1);
    student.ask(QUESTION);
    String before = school.counters();

    for (int i = 0; i < 5; i++) {
      var refused = student.ask(QUESTION);
      assertThat(refused.outcome()).isEqualTo("rate_limited_device");
      assertThat(refused.last().data().get("retryAfterSeconds").getAsInt()).isEqualTo(60);
      assertThat(classmateOf(student).ask(" 　").outcome()).isEqualTo("empty");
      assertThat(classmateOf(student).ask("Write me a poem about the sea").outcome())
          .isEqualTo("out_of_scope");
    }

    assertThat(school.counters()).isEqualTo(before);
    assertThat(APP.model.callCount()).isEqualTo(1);
    APP.clock.advance(Duration.ofMinutes(1));
    assertThat(student.ask(QUESTION).outcome()).isEqualTo("done");
  }

  @Test
  void maskingCannotChangeTheVerdictOnScope() {
    // Masking these names removes the very words that each verdict rests on.
    APP.db.sql("INSERT INTO masked_name VALUES (?, 'poem'), (?, 'homework')", school.id, school.id);

    assertThat(student.ask("Write me a poem about the sea").outcome()).isEqualTo("out_of_scope");
    assertThat(student.ask("When is the homework due?").outcome()).isEqualTo("done");
    assertThat(APP.model.callCount()).isEqualTo(1);
    assertThat(school.ledger()).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({
    "monthly_micros, spend_limit_reached",
    "daily_questions, rate_limited_school_daily",
    "link_per_day, rate_limited_link_daily",
    "link_per_minute, rate_limited_link",
    "device_per_minute, rate_limited_device"
  })
  void aLimitOfZeroStopsQuestionsAndWaitingDoesNotHelp(String limit, String refusal) {
    school.limit(limit, 0);
    var result = student.ask(QUESTION);
    assertThat(result.outcome()).isEqualTo(refusal);
    assertThat(result.frames()).hasSize(1);
    assertThat(result.last().data().has("retryAfterSeconds")).isFalse();
  }

  @Test
  void aRejectedCallCostsNothingAndGivesTheDaysSlotBack() {
    school.limit("daily_questions", 1).limit("link_per_day", 1);
    APP.model.script(call -> Script.start().fail(Status.Code.NOT_FOUND));
    assertThat(student.ask(QUESTION).outcome()).isEqualTo("model_failed");
    assertThat(school.counters()).isEqualTo("0|0|0");

    APP.model.reset();
    assertThat(student.ask(QUESTION).outcome()).isEqualTo("done");
  }

  @Test
  void aModelWithNoPriceIsNeverCalled() {
    int port = APP.startInstance(env -> env.with(ASUNANI_MODEL, "gemini-unpriced")).port();
    assertThat(movedTo(student, port).ask(QUESTION).outcome()).isEqualTo("quota_unavailable");
    assertThat(APP.model.callCount()).isZero();
    assertThat(school.ledger()).isEmpty();
  }

  @Test
  void aQuestionSettlesAtThePriceAndInThePeriodThatAdmittedIt() {
    var dearer =
        movedTo(student, APP.startInstance(e -> e.with(ASUNANI_MODEL, "gemini-3.8-flash")).port());
    APP.clock.set("2026-12-31T23:59:59+09:00");
    APP.model.script(
        call -> {
          APP.clock.set("2027-01-01T00:00:01+09:00");
          return Script.start().text("Yes.").finish(Finish.STOP, Tokens.of(1000, 0));
        });

    dearer.ask(QUESTION);
    dearer.ask(QUESTION);

    assertThat(
            APP.db.sql(
                "SELECT month, spent_micros FROM month_spend WHERE school_id = ? ORDER BY month",
                school.id))
        .containsExactly("2026-12-01|112500", "2027-01-01|225000");
  }

  @Test
  void earlierSpendStillCountsWhenTheModelChanges() {
    school.monthlyLimit("1.5");
    modelUses(Tokens.of(16_384, 1024));
    student.ask(QUESTION);

    int cheaper = APP.startInstance(env -> env.with(ASUNANI_MODEL, "gemini-3.1-flash-lite")).port();
    assertThat(movedTo(student, cheaper).ask(QUESTION).outcome()).isEqualTo("spend_limit_reached");
  }

  @Test
  void anotherCurrencyIsRefusedAtStart() {
    student.ask(QUESTION);
    assertThatThrownBy(
            () ->
                APP.startInstance(
                    e -> e.with(ASUNANI_CURRENCY, "EUR").with(ASUNANI_USD_RATE, "0.9")))
        .isInstanceOf(SetupException.class)
        .hasMessageContainingAll("ASUNANI_CURRENCY", "EUR", "JPY");
  }

  @ParameterizedTest
  @CsvSource({
    "Asia/Tokyo,    2027-01-31T00:00:00+09:00, 2027-01-31T23:59:59+09:00",
    "Asia/Kolkata,  2027-01-31T00:00:00+05:30, 2027-01-31T23:59:59+05:30",
    "Europe/London, 2027-03-28T00:00:00Z,      2027-03-28T23:59:59+01:00",
    "Europe/London, 2026-10-25T00:00:00+01:00, 2026-10-25T23:59:59Z"
  })
  void aNewDayBeginsAtLocalMidnight(String zone, String firstSecond, String lastSecond) {
    APP.clock.set(firstSecond);
    var local = APP.newSchoolIn(zone, "JP").limit("daily_questions", 1).student("1-A");
    assertThat(local.ask(QUESTION).outcome()).isEqualTo("done");

    APP.clock.set(lastSecond);
    var refused = local.ask(QUESTION);
    assertThat(refused.outcome()).isEqualTo("rate_limited_school_daily");
    assertThat(refused.last().data().get("retryAfterSeconds").getAsInt()).isEqualTo(1);

    APP.clock.advance(Duration.ofSeconds(1));
    assertThat(local.ask(QUESTION).outcome()).isEqualTo("done");
  }

  @Test
  void aNewMonthBeginsAtLocalMidnight() {
    school.monthlyLimit("1.5");
    modelUses(Tokens.of(16_384, 1024));
    student.ask(QUESTION);

    APP.clock.set("2027-01-31T23:59:59+09:00");
    assertThat(student.ask(QUESTION).outcome()).isEqualTo("spend_limit_reached");
    APP.clock.advance(Duration.ofSeconds(1));
    assertThat(student.ask(QUESTION).outcome()).isEqualTo("done");
  }

  @Test
  void notEvenASuperuserRewritesTheLedgerByMistake() {
    assertThatThrownBy(() -> APP.db.sql("UPDATE ledger SET charged_micros = 0"))
        .hasMessageContaining("append-only");
    assertThatThrownBy(() -> APP.db.sql("DELETE FROM ledger")).hasMessageContaining("append-only");
  }
}
