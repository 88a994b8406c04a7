package org.asunani.staff.money;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.asunani.config.Setting;
import org.asunani.staff.Asking;
import org.asunani.staff.ConsoleFixture;
import org.asunani.staff.base.write.Role;
import org.asunani.testbed.Login;
import org.asunani.testing.ConsoleUser;
import org.asunani.testing.PageForm;
import org.asunani.testing.TestConsole;
import org.junit.jupiter.api.Test;

class FinanceTest extends ConsoleFixture {
  final ConsoleUser officer = console.hire(Role.FINANCE, null);

  @Test
  void theScreenPutsSchoolsAtRiskOnTopWithTheirFigures() {
    clock.set("2026-03-31T23:59:59+09:00");
    Asking calm = school("a-calm");
    calm.spend(700);
    clock.set("2026-04-01T00:00:00+09:00");
    calm.spend(300);
    Asking fast = school("b-fast");
    Asking nearly = school("c-nearly");
    Asking stopped = school("d-stopped");
    clock.set("2027-01-15T00:00:00+09:00");
    calm.spend(140);
    calm.hold(10);
    fast.spendByHundreds(2800);
    nearly.spendByHundreds(4000);
    stopped.spend(4999);
    assertThat(stopped.spend(11)).isFalse();

    // Seventeen days are left, at the pace of the last fourteen.
    assertThat(text(officer.get("/finance").succeeded()))
        .containsSubsequence(
            "Schools at risk 3 of 4",
            "School d-stopped Limit reached ¥4,999 ¥5,000 99%",
            "School c-nearly Taking questions 80% or more ¥4,000",
            "School b-fast Taking questions Heading over ¥2,800 ¥5,000 56% ¥0 ¥2,200 28 ¥6,200 ¥2,800",
            "School a-calm Taking questions ¥140 ¥5,000 2% ¥10 ¥4,850 2 ¥310 ¥440",
            "does not cover hosting (Cloud Run, Cloud SQL) or tax");
    assertThat(text(officer.get("/finance?month=2026-03").succeeded()))
        .contains(
            "School a-calm Taking questions ¥700 ¥5,000 14% ¥0 ¥4,300 1 ¥700 ¥700",
            "The year: April 2025 to March 2026");
    try (var calendarYear =
        new TestConsole(
            db.env(Login.STAFF).with(Setting.ASUNANI_FISCAL_YEAR_START_MONTH, 1), clock)) {
      assertThat(
              text(
                  calendarYear.hire(Role.FINANCE, null).get("/finance/schools/a-calm").succeeded()))
          .contains("Fiscal year ¥140 since January 2027");
    }
  }

  @Test
  void aTopUpHoldsFromTheNextQuestionOnceAndForThisMonthOnly() {
    Asking north = school("north");
    north.spend(5000);
    assertThat(north.spend(1)).isFalse();

    PageForm form = PageForm.open(officer, "/finance/schools/north", "top_up");
    for (int sent = 0; sent < 2; sent++) {
      form.send("top_up", "￥１，０００").succeeded();
    }
    PageForm leftOpen = PageForm.open(officer, "/finance/schools/north", "top_up");

    assertThat(north.spend(1001)).isFalse();
    assertThat(north.spend(1000)).isTrue();
    clock.set("2027-02-01T00:00:00+09:00");
    assertThat(leftOpen.send("top_up", "9").refusal()).isEqualTo("CONFLICT");
    assertThat(north.spend(5001)).isFalse();
    assertThat(north.spend(5000)).isTrue();
  }

  @Test
  void awkwardNamesAreInertTextInTheStatementAndAmountsStayNumbers() throws IOException {
    school("a", "=1+1").spend(0.1275);
    Asking second = school("b", "北, \"第二\"\n高校");
    second.spend(3);
    second.hold(2);
    db.ageHolds(Duration.ofMinutes(2));
    sweep();

    String statement =
        officer.with("Accept-Language", "ja").get("/finance/statement.csv").succeeded();

    assertThat(statement)
        .startsWith("\uFEFF対象月,")
        .contains("\r\n2027-01,a,'=1+1,JPY,5000,0,5000,0.1275,0,0.1275,0,4999.8725,1,0.1275,0\r\n");
    assertThat(records(statement).get(1).toMap())
        .containsAllEntriesOf(Map.of("名称", "北, \"第二\"\n高校", "確定額", "3", "推定額", "2", "利用額", "5"));
    assertThat(officer.get("/finance/limits/present.csv").body()).doesNotContain(",=1+1");
  }

  @Test
  void anExportOverTwoModelsIsOneSnapshotWhileQuestionsFlow() throws IOException {
    Asking north = school("north");
    IntStream.range(0, 10)
        .forEach(i -> north.ask(250, i % 2 == 0 ? Asking.MODEL : "gemini-3.5-flash", 777));
    var exporting = new AtomicBoolean(true);
    // Each of these commits two charges together, so a torn export would have an odd number.
    var traffic =
        CompletableFuture.runAsync(
            () -> {
              while (exporting.get()) {
                // Only enough to order the charges, or a sign-in could expire on its way.
                clock.advance(Duration.ofMillis(1));
                north.ask(2, Asking.MODEL, 13);
              }
            });

    try {
      for (int round = 0; round < 5; round++) {
        List<CSVRecord> charges =
            records(officer.get("/finance/schools/north/charges.csv").succeeded());
        CSVRecord summary = records(officer.get("/finance/statement.csv").succeeded()).get(0);

        int calls =
            charges.stream().mapToInt(row -> Integer.parseInt(row.get("Model calls"))).sum();
        assertThat(charges)
            .extracting(row -> row.get("Day"))
            .containsExactly("2027-01-19", "2027-01-19");
        assertThat(calls).isGreaterThanOrEqualTo(2500).isEven();
        assertThat(charges.stream().map(charge -> charge.get("Model")).distinct()).hasSize(2);
        assertThat(
                charges.stream()
                    .map(charge -> new BigDecimal(charge.get("Charged")))
                    .reduce(BigDecimal::add)
                    .orElseThrow())
            .isEqualByComparingTo(ledgerTotalOfFirst(calls));
        assertThat(new BigDecimal(summary.get("Spent")))
            .isEqualByComparingTo(ledgerTotalOfFirst(Integer.parseInt(summary.get("Questions"))));
        assertThat(ledgerFaults()).isEmpty();
      }
    } finally {
      exporting.set(false);
      traffic.join();
    }
  }

  private BigDecimal ledgerTotalOfFirst(int rows) {
    return BigDecimal.valueOf(
        db.number(
            "SELECT sum(charged_micros) FROM (SELECT * FROM ledger ORDER BY admitted_at LIMIT ?) earliest",
            rows),
        6);
  }

  private static List<CSVRecord> records(String csv) throws IOException {
    return CSVParser.parse(csv.substring(1), CSVFormat.RFC4180.builder().setHeader().get())
        .getRecords();
  }
}
