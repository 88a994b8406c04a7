package org.asunani.staff.files.notice;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import org.asunani.notice.Notice;
import org.asunani.staff.files.document.Documents;
import org.junit.jupiter.api.Test;

class ProseTest {
  @Test
  void proseIsOneNoticeTitledByItsFirstLine() {
    for (String body :
        List.of(
            "あすは遠足です。\n日時\t1月20日\n場所\t中央公園\n費用は1,200円です。",
            "Dear all,\nTomorrow, bring lunch, water and a hat.\nIf it rains, we stay in.",
            "\"Be early\", said the head.")) {
      assertThat(paste("Trip\r\n\r\n" + body))
          .extracting(Notice::title, Notice::body)
          .containsExactly(tuple("Trip", body));
    }
    assertThat(paste("あすは休校です。")).map(Notice::title).containsExactly("あすは休校です。");
  }

  @Test
  void aRangeOfASpreadsheetIsATable() {
    assertThat(paste("日付\t行事\t内容\n2027/1/20\t遠足\t\"水筒\n弁当\"\n2027/1/21\t面談\t\n"))
        .extracting(Imports::days, Notice::title, Notice::body)
        .containsExactly(tuple("2027-01-20", "遠足", "水筒\n弁当"), tuple("2027-01-21", "面談", ""));
    assertThat(paste("title\nTrip\nExam")).map(Notice::title).containsExactly("Trip", "Exam");
  }

  @Test
  void aTableWithoutATitleColumnIsRefusedAndNotTakenForProse() {
    for (String table :
        List.of(
            "name,note\nTrip,Bring a hat.",
            "what\twhere\nTrip\tPark",
            "date,body\n2027-01-20,Hats")) {
      assertThatThrownBy(() -> paste(table)).hasMessageContaining("which column holds the title");
    }
    assertThatThrownBy(() -> Documents.read("a.csv", "memo\nHats".getBytes(UTF_8)))
        .hasMessageContaining("which column holds the title");
  }

  private static List<Notice> paste(String text) {
    return Documents.read("pasted.txt", text.getBytes(UTF_8));
  }
}
