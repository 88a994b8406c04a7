package org.asunani.student.search;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.asunani.day.SchoolCalendar;
import org.asunani.notice.Notice;
import org.asunani.notice.Timetable;
import org.asunani.notice.Visibility;
import org.asunani.school.SchoolClass;
import org.asunani.staff.files.ImportChoices;
import org.asunani.staff.files.notice.NoticeFile;
import org.asunani.text.Bundled;
import org.junit.jupiter.api.Test;

/** Search finds what the importer has read. */
class ImportedFilesTest {
  private static final ZonedDateTime NOW =
      ZonedDateTime.parse("2027-01-19T20:00+09:00[Asia/Tokyo]");

  @Test
  void aNameWithAVariantKanjiRanksFirst() {
    assertThat(best("高島", "variant-kanji.csv").title()).isEqualTo("髙島先生の補習");
  }

  @Test
  void aSentenceOfAVerticalPdfRanksAboveNoticesThatShareItsKanji() {
    assertThat(best("校外学習", "rivals.csv", "vertical.pdf").body()).contains("あすは校外学習です。");
  }

  private static Notice best(String query, String... files) {
    List<Notice> notices =
        Stream.of(files)
            .map(name -> NoticeFile.open(name, Bundled.bytes("search/" + name), ImportChoices.NONE))
            .flatMap(file -> file.entries(NOW).stream())
            .map(NoticeFile.FileNotice::notice)
            .toList();
    return TextIndex.of(notices, Map.of(), NOW.getZone())
        .seenBy(
            new Visibility.Reader(new SchoolClass("1-A", null), LocalDate.EPOCH),
            SchoolCalendar.national("JP"),
            Timetable.EMPTY,
            NOW.toInstant())
        .search(query)
        .get(0);
  }
}
