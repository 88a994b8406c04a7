package org.asunani.staff.files.notice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.asunani.notice.Notice;
import org.asunani.staff.files.ImportChoices;
import org.asunani.staff.files.NoticeColumn;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DueColumnTest {
  @ParameterizedTest
  @ValueSource(strings = {"due", "Due Date", "deadline", "提出期限", "締切", "〆切", "期限"})
  void aDueDayIsReadLikeOtherDates(String header) {
    assertThat(Imports.read("件名,日付," + header + "\n遠足,2/20,1月22日(金)まで\n集会,2/21,〃\n試験,2/22,"))
        .extracting(Imports::days, DueColumnTest::due, Notice::body)
        .containsExactly(
            tuple("2027-02-20", "2027-01-22", ""),
            tuple("2027-02-21", "2027-01-22", ""),
            tuple("2027-02-22", "null", ""));
  }

  @Test
  void whatADayAloneCannotSayStaysInTheText() {
    assertThat(Imports.read("件名,締切\n願書,2027/1/22 17:00\n作文,次の授業\n集金,2月上旬\n絵,なし"))
        .extracting(DueColumnTest::due, Notice::body)
        .containsExactly(
            tuple("2027-01-22", "締切: 2027/1/22 17:00"),
            tuple("null", "締切: 次の授業"),
            tuple("null", "締切: 2月上旬"),
            tuple("null", ""));
  }

  @Test
  void figuresThatAreNoDayAreRefusedUnlessTheColumnHasLittleElse() {
    assertThatThrownBy(() -> Imports.read("件名,締切\na,1/22\nb,1/25\nc,1/2x"))
        .hasMessageContaining("Line 4: the due day “1/2x” is not a date");
    assertThat(Imports.read("件名,期限\n貸出,14日間")).map(DueColumnTest::due).containsExactly("null");
  }

  @Test
  void keysAreThoseThatTheFileHadBeforeDueDaysWereRead() {
    String alone = "件名,締切\nドリル,1/22\nドリル,1/29";
    String beside = "件名,日付,締切\n遠足,2/20,1/22\n集金,,1/25";

    assertThat(keys(alone, ImportChoices.NONE))
        .isEqualTo(keys(alone, choosing(Map.of(NoticeColumn.DATE, "締切"))));
    assertThat(keys(beside, ImportChoices.NONE))
        .isEqualTo(keys(beside, choosing(Map.of(NoticeColumn.DUE, ""))));
  }

  @Test
  void aColumnThatWasChosenForTheDayOrTheTextStaysThere() {
    String file = "件名,日付,締切\n遠足,2/20,1/22";

    assertThat(Imports.read(file, choosing(Map.of(), "締切")))
        .extracting(DueColumnTest::due, Notice::body)
        .containsExactly(tuple("null", "締切: 1/22"));
    assertThat(Imports.read("件名,締切\n遠足,1/22", choosing(Map.of(NoticeColumn.DATE, "締切"))))
        .extracting(DueColumnTest::due, Imports::days)
        .containsExactly(tuple("null", "2027-01-22"));
  }

  @Test
  void mergedRowsAreDueOnTheEarliestDayAndEachKeepsItsOwn() {
    assertThat(Imports.read("日付,件名,締切\n1/20,数学,1/25\n1/20,英語,1/22", Imports.mergedUnder("")))
        .extracting(DueColumnTest::due, Notice::body)
        .containsExactly(tuple("2027-01-22", "数学: 締切: 1/25\n英語: 締切: 1/22"));
  }

  @Test
  void aRowIsShownUntilItIsDueAndComesBackFromAnExport() {
    List<Notice> read = Imports.read("title,due,until\nFee,2027-01-25,2027-01-20");

    assertThat(read.get(0).shownUntil()).isEqualTo("2027-01-25");
    assertThat(Imports.read(NoticeExport.write(List.of(read), ZoneOffset.UTC).get(0)))
        .isEqualTo(read);
  }

  private static ImportChoices choosing(Map<NoticeColumn, String> columns, String... also) {
    return new ImportChoices(columns, List.of(also), null, null, false, "", "");
  }

  private static List<String> keys(String file, ImportChoices choices) {
    return Imports.read(file, choices).stream().map(Notice::key).toList();
  }

  private static String due(Notice notice) {
    return String.valueOf(notice.due());
  }
}
