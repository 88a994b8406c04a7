package org.asunani.staff.files.notice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import java.util.Map;
import org.asunani.notice.Notice;
import org.asunani.staff.files.ImportChoices;
import org.asunani.staff.files.NoticeColumn;
import org.junit.jupiter.api.Test;

class NoticeTableTest {
  @Test
  void japaneseHeadersMeanWhatTheEnglishOnesDo() {
    String row = "\nk,遠足,お弁当,1-A,2027/1/20,2027/1/21,2027/1/22";

    assertThat(Imports.read("キー,ﾀｲﾄﾙ,本　文,クラス,日付,終了日,掲載期限" + row))
        .isEqualTo(Imports.read("Key,Title,Body,Class,Date,End_Date,Until" + row))
        .extracting(Notice::key, Notice::body, Imports::days, n -> n.shownUntil().toString())
        .containsExactly(tuple("k", "お弁当", "2027-01-20 2027-01-21", "2027-01-22"));
  }

  @Test
  void aDittoMarkRepeatsTheCellAboveItInEachShortColumn() {
    assertThat(Imports.read("件名,クラス,日付,終了日,掲載期限,本文\n試験,1-A,1/20,1/21,1/22,a\n〃,同上,〃,〃,〃,b"))
        .extracting(
            Notice::title, Notice::className, Imports::days, n -> String.valueOf(n.shownUntil()))
        .hasSize(2)
        .containsOnly(tuple("試験", "1-A", "2027-01-20 2027-01-21", "2027-01-22"));
    assertRefused("件名,日付\n試験,〃", "Line 2: \"〃\" is not a date");
  }

  @Test
  void aDateOnARowOfItsOwnHoldsForTheRowsBelowIt() {
    assertThat(Imports.read("日付,献立\n1/20,ごはん\n1/21,\n,パン\n〃,牛乳", Imports.mergedUnder("")))
        .extracting(Imports::days, Notice::title)
        .containsExactly(tuple("2027-01-20", "ごはん"), tuple("2027-01-21", "パン、牛乳"));
  }

  @Test
  void aTimeAndFurtherColumnsGoIntoTheText() {
    var choices =
        new ImportChoices(
            Map.of(NoticeColumn.TITLE, "what"), List.of("where"), null, null, false, "", "2");

    assertThat(Imports.read("what,where,date\nTrip,Zoo,2027-01-20 8:30", choices))
        .extracting(Notice::title, Notice::body, Notice::className, Notice::shownUntil)
        .containsExactly(tuple("Trip", "8:30\nwhere: Zoo", "2", null));
  }

  @Test
  void aClassMayBeGivenAsItsYearAndItsLetter() {
    assertThat(Imports.read("学年,組,件名\n1年,2組,a\n1,Ａ,b\n1,1-B,c\n2,,d"))
        .map(Notice::className)
        .containsExactly("1-2", "1-a", "1-B", "2");
  }

  @Test
  void daysOnWhichNothingHappensAreSkipped() {
    assertThat(Imports.read("日付,曜日,行事\n1/20,水,\n1/21,木,避難訓練\n〃,〃,集会\n未定,,遠足"))
        .extracting(Notice::title, notice -> String.valueOf(notice.firstDay()))
        .containsExactly(
            tuple("避難訓練", "2027-01-21"), tuple("集会", "2027-01-21"), tuple("遠足", "null"));
  }

  @Test
  void rowsOfOneDayMergeIntoOneNoticeThatACorrectedFileReplaces() {
    String menu = "date,title,body\n1/20,牛乳,牛乳\n,麻婆豆腐,豆腐\n,麻婆豆腐,ねぎ\n1/21,パン,";
    List<Notice> days = Imports.read(menu, Imports.mergedUnder("給食"));
    List<Notice> corrected = Imports.read("date,title\n1/20,カレー", Imports.mergedUnder("給食"));
    List<Notice> other = Imports.read("date,title\n1/20,集会", Imports.mergedUnder("行事"));

    assertThat(days)
        .extracting(Imports::days, Notice::title, Notice::body)
        .containsExactly(
            tuple("2027-01-20", "給食: 牛乳、麻婆豆腐", "牛乳\n麻婆豆腐: 豆腐、ねぎ"),
            tuple("2027-01-21", "給食: パン", "パン"));
    assertThat(corrected.get(0).key()).isEqualTo(days.get(0).key());
    assertThat(other.get(0).key()).isNotEqualTo(days.get(0).key());
  }

  @Test
  void mergingNeverPutsOneClasssRowInAnothersNotice() {
    assertThat(Imports.read("date,class,title\n1/20,1-11,a\n1/20,11-1,b", Imports.mergedUnder("")))
        .extracting(Notice::className, Notice::title)
        .containsExactly(tuple("1-11", "a"), tuple("11-1", "b"));
  }

  @Test
  void namesakesOnOneDayAreBothKeptAndExactRepeatsAreNot() {
    assertThat(Imports.read("date,title,body\n1/20,宿題,数学\n1/20,宿題,英語\n1/20,宿題,数学"))
        .hasSize(2)
        .extracting(Notice::key)
        .doesNotHaveDuplicates();
  }

  @Test
  void aBadRowIsRefusedWithItsLine() {
    assertRefused("title,body\na,b\n,text alone", "Line 3: the title");
    assertRefused("title,body\na,#REF!", "Line 2: the column \"body\" holds a formula's error");
    assertRefused("title\n" + "あ".repeat(201), "Line 2: the title is longer than 200");
    assertRefused("title,body\na," + "あ".repeat(20_001), "Line 2: the text is longer");
    assertRefused("title,body\n", "holds no notices");
  }

  @Test
  void classesUnderAnUnknownHeaderAreNotPublishedToTheWholeSchool() {
    assertRefused("title,homeroom\nTest,1-A\nTrip,1年2組", "\"homeroom\" holds classes");
  }

  private static void assertRefused(String file, String cause) {
    assertThatThrownBy(() -> Imports.read(file)).hasMessageContaining(cause);
  }
}
