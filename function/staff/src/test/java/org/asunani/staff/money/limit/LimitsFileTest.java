package org.asunani.staff.money.limit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.asunani.school.SchoolId;
import org.asunani.staff.ConsoleFixture;
import org.asunani.staff.base.write.Role;
import org.asunani.testing.ConsoleUser;
import org.asunani.testing.ConsoleUser.Response;
import org.asunani.testing.PageForm;
import org.junit.jupiter.api.Test;

class LimitsFileTest extends ConsoleFixture {
  private static final String GATES =
      "SELECT school_id, monthly_micros / 1000000, daily_questions FROM school_gate ORDER BY 1";

  final ConsoleUser officer = console.hire(Role.FINANCE, null);
  final SchoolId north = console.addSchool("north");
  final SchoolId south = console.addSchool("south");

  @Test
  void aFileAsExcelSavesItIsPreviewedAndThenApplied() {
    String file =
        "令和8年度 上限額一覧\r\n\r\n学校ID,学校名,月の上限額,学校全体の1日の質問数,備考\r\nNORTH,北高校,\"\\8,000\",,増額\r\n,,,,\r\nsouth,南高校,５０００円,５０,\r\n";

    String preview =
        officer
            .upload("/finance/limits", "上限.csv", file.getBytes(Charset.forName("windows-31j")))
            .succeeded();

    assertThat(text(preview))
        .containsSubsequence(
            "would change: 2",
            "ignored: 備考",
            "School north Monthly limit (JPY) 5000 8000",
            "1000 50");
    assertThat(db.sql(GATES)).containsExactly("north|5000|1000", "south|5000|1000");
    apply(preview).succeeded();
    assertThat(db.sql(GATES)).containsExactly("north|8000|1000", "south|5000|50");
  }

  @Test
  void anIdThatASpreadsheetStrippedOfItsZeroFindsItsSchool() {
    console.addSchool("0101");

    apply(preview("school,monthly\n101,8000\n").succeeded()).succeeded();

    assertThat(db.sql(GATES)).contains("0101|8000|1000");
  }

  @Test
  void thePresentLimitsComeBackUnchangedInEitherLanguage() {
    for (String language : List.of("ja", "en")) {
      String file =
          officer.with("Accept-Language", language).get("/finance/limits/present.csv").succeeded();

      assertThat(preview(file).succeeded())
          .contains("Schools in the file: 2. Limits that would change: 0.")
          .doesNotContain("ignored");
    }
  }

  @Test
  void aLimitThatChangedAfterThePreviewIsPreviewedAgain() {
    String preview = preview("school,monthly\nnorth,8000\n").succeeded();
    apply(preview("school,monthly\nnorth,9000\n").succeeded()).succeeded();

    Response again = apply(preview);

    assertThat(again.refusal()).isEqualTo("CONFLICT");
    assertThat(text(again.body())).contains("9000 8000");
    assertThat(db.sql(GATES)).contains("north|9000|1000");
    apply(again.body()).succeeded();
    assertThat(db.sql(GATES)).contains("north|8000|1000");
  }

  @Test
  void badRowsAreNamedByTheirNumbers() {
    assertThat(preview("school;limit\nnorth;1,5\nwest;1\nsouth;1\nsouth;2\n").body())
        .contains(
            "Row 2: Monthly limit must be",
            "Row 3: There is no school west",
            "Row 5: The school south is in the file twice");
    assertThat(preview("school,budget\nnorth,1\n").body()).contains("school, budget");
  }

  @Test
  void aThousandLimitsAreOneWrite() {
    db.sql(
        """
        WITH added AS (INSERT INTO school (school_id, name, zone, country, plan, created_at)
                       SELECT 's' || n, 'School ' || n, 'Asia/Tokyo', 'JP', 'basic', now() FROM generate_series(1, 1000) n
                       RETURNING school_id)
        INSERT INTO school_gate (school_id, monthly_micros) SELECT school_id, 0 FROM added
        """);
    String file =
        IntStream.rangeClosed(1, 1000)
            .mapToObj(n -> "s" + n + "," + n)
            .collect(Collectors.joining("\n", "school,monthly\n", ""));

    apply(preview(file).succeeded()).succeeded();

    assertThat(
            db.number(
                """
                SELECT count(*) FROM school_gate JOIN month_spend USING (school_id, monthly_micros) JOIN audit_event USING (school_id)
                WHERE school_id = 's' || monthly_micros / 1000000
                """))
        .isEqualTo(1000);
    assertThat(db.sql("SELECT cardinality(latest) FROM write_rate")).containsExactly("1");
  }

  @Test
  void oneStuckSchoolRefusesTheWholeFile() throws SQLException {
    String preview = preview("school,monthly\nnorth,1\nsouth,2\n").succeeded();
    long events = auditEvents();

    try (Connection unused = holdGate(south)) {
      assertThat(apply(preview).refusal()).isEqualTo("BUSY");
    }

    assertThat(db.sql(GATES)).containsExactly("north|5000|1000", "south|5000|1000");
    assertThat(auditEvents()).isEqualTo(events);
  }

  private Response preview(String file) {
    return officer.upload("/finance/limits", "limits.csv", file.getBytes(UTF_8));
  }

  private Response apply(String preview) {
    return PageForm.in(officer, preview, "content").send();
  }
}
