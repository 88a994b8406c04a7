package org.asunani.staff.files.date;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.NumericChars;
import net.jqwik.api.constraints.StringLength;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.files.DateOrder;
import org.asunani.staff.files.ImportChoices;
import org.asunani.staff.files.notice.Imports;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FileDatesTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "2027-01-20",
        "2027/1/20",
        "２０２７／１／２０",
        "2027.1.20",
        "20270120",
        "46407",
        "2027年1月20日",
        "1月20日(水)",
        "１月２０日（水）",
        "1月20日 水曜日",
        "1/20(水)",
        "1/20",
        "令和9年1月20日",
        "令和９年１月２０日（水）",
        "R9.1.20",
        "1/20/2027",
        "20.01.2027",
        "1/20/27",
        "20 Jan 2027",
        "20-Jan-27",
        "January 20th, 2027",
        "Wed, 20 January",
        "1月20日まで",
        "2027-01-20 00:00:00",
        "2027-01-20T08:30:00",
        "1/20/2027 12:00:00 AM",
        "1/20(水) 8:30～9:15"
      })
  void aDayIsReadInEverySpelling(String written) {
    assertThat(days(written)).containsExactly("2027-01-20");
  }

  @ParameterizedTest
  @CsvSource({
    "1/20～1/22, 2027-01-20 2027-01-22",
    "1/20-1/22, 2027-01-20 2027-01-22",
    "1月20日(水)〜22日(金), 2027-01-20 2027-01-22",
    "2027-01-20 - 2027-01-22, 2027-01-20 2027-01-22",
    "20 Jan - 22 Jan 2028, 2028-01-20 2028-01-22",
    "28 Dec to 7 Jan 2028, 2027-12-28 2028-01-07",
    "2026年12月26日～1月7日, 2026-12-26 2027-01-07"
  })
  void aRangeGivesItsFirstAndLastDay(String written, String days) {
    assertThat(days(written)).containsExactly(days);
  }

  @Test
  void oneClearDateSettlesTheOrderOfTheOthers() {
    assertThat(days("1/2/2027", "1/13/2027")).containsExactly("2027-01-02", "2027-01-13");
    assertThat(days("1/2/2027", "13/1/2027")).containsExactly("2027-02-01", "2027-01-13");
    assertThat(days("2/3(水)")).containsExactly("2027-02-03");
    assertThatThrownBy(() -> days("1/13/2027", "13/1/2027")).hasMessageContaining("Line 3");
  }

  @ParameterizedTest
  @CsvSource({
    "1/2/2027, more than one way",
    "2/3, more than one way",
    "27/1/20, more than one way",
    "7月20日, has no year",
    "1月20日(木), another day of the week",
    "2027/2/29, is not a date",
    "0027/1/20, is not a date",
    "来週, is not a date",
    "2027/1/22～2027/1/20, ends before it begins"
  })
  void whatIsAmbiguousOrWrongIsRefusedAndNeverGuessed(String written, String cause) {
    assertThatThrownBy(() -> days(written)).hasMessageContainingAll("Line 2", cause);
  }

  @Test
  void thePersonCanSayTheOrderAndTheYear() {
    assertThat(days(Imports.dates(DateOrder.DMY, ""), "1/2/2027")).containsExactly("2027-02-01");
    assertThat(days(Imports.dates(DateOrder.YMD, "2026-04"), "4/8", "3/5"))
        .containsExactly("2026-04-08", "2027-03-05");
    assertThat(days(Imports.dates(null, "２０２５"), "1月8日")).containsExactly("2025-01-08");
  }

  @Test
  void aMissingYearComesFromTheFilesTitleItsNameTheWeekdayOrToday() {
    byte[] june = "Exported,2024-03-05\ntitle,date\nRice,6/30".getBytes(UTF_8);

    assertThat(Imports.read("令和7年6月 献立表\ntitle,date\nRice,6/30"))
        .map(Imports::days)
        .containsExactly("2025-06-30");
    assertThat(Imports.read("令和7年度 行事予定\ntitle,date\nTest,1/20"))
        .map(Imports::days)
        .containsExactly("2026-01-20");
    assertThat(Imports.read("lunch-202606.csv", june, ImportChoices.NONE))
        .map(Imports::days)
        .containsExactly("2026-06-30");
    assertThat(days("7月20日(火)", "12月24日")).containsExactly("2027-07-20", "2026-12-24");
  }

  @Property(seed = "1", tries = 200)
  void everyDayComesBackFromEachSpelling(@ForAll @IntRange(max = 10_000) int offset) {
    LocalDate day = LocalDate.of(2020, 1, 1).plusDays(offset);
    String[] spellings = {
      DateTimeFormatter.ofPattern("y年M月d日(E)", Locale.JAPANESE).format(day),
      DateTimeFormatter.ofPattern("EEEE, MMMM d, y", Locale.US).format(day),
      DateTimeFormatter.ofPattern("E d MMM y", Locale.UK).format(day),
      DateTimeFormatter.ofPattern("d/M/y", Locale.UK).format(day)
    };

    assertThat(days(Imports.dates(DateOrder.DMY, ""), spellings)).containsOnly(day.toString());
  }

  @Property(seed = "1", tries = 1000)
  void anyTextGivesADateOrARefusal(
      @ForAll
          @NumericChars
          @Chars({'/', '-', '.', ':', '~', ' ', '年', '月', '日', '(', ')', 'r', 't'})
          @StringLength(max = 12)
          String written) {
    try {
      assertThat(Imports.read("title,date\nx," + written)).hasSize(1);
    } catch (Refusal refusal) {
      assertThat(refusal).hasMessageContaining("Line 2");
    }
  }

  @Test
  void whereATimetablesDatesDisagreeOnTheOrderOnlyThoseBeyondDoubtAreRead() {
    var dates =
        FileDates.lenient(
            List.of("13/1/2027", "1/14/2027", "1/2/2027"), List.of(), LocalDate.of(2027, 1, 1));

    assertThat(dates.singleDay("13/1/2027")).contains(LocalDate.of(2027, 1, 13));
    assertThat(dates.singleDay("1/14/2027")).contains(LocalDate.of(2027, 1, 14));
    assertThat(dates.singleDay("1/2/2027")).isEmpty();
  }

  private static List<String> days(String... written) {
    return days(ImportChoices.NONE, written);
  }

  private static List<String> days(ImportChoices choices, String... written) {
    String file = Arrays.stream(written).collect(joining("\nx;", "title;date\nx;", ""));
    return Imports.read(file, choices).stream().map(Imports::days).toList();
  }
}
