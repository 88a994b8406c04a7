package org.asunani.staff.files.document;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.asunani.staff.base.input.Allowance;
import org.junit.jupiter.api.Test;

class PdfPhrasesTest {
  @Test
  void spreadOutLettersAndLookAlikeRadicalsBecomeWordsThatSearchFinds() {
    assertThat(PdfPhrases.searchable("み そ し る\r\n\r\n牛乳 パン  7\u2F49 の 予定"))
        .isEqualTo("みそしる\n牛乳 パン 7月の 予定");
  }

  @Test
  void aVerticalSentenceRunsOnIntoTheNextLineWithoutItsRuby() {
    List<PlacedText> letters = new ArrayList<>(down("あすは校外", 100, 0, 12));
    letters.addAll(down("こうがい", 109, 36, 6));
    letters.addAll(down("学習です︒", 80, 0, 12));
    letters.addAll(down("雨天中止", 60, 0, 12));

    assertThat(
            PdfPhrases.text(
                PdfPhrases.phrases(
                    PdfPhrases.withoutRuby(
                        letters, new Allowance(Long.MAX_VALUE, PdfText::tooLong)))))
        .isEqualTo("あすは校外学習です。\n雨天中止");
  }

  private static List<PlacedText> down(String text, double x, double top, double size) {
    List<PlacedText> letters = new ArrayList<>();
    for (int i = 0; i < text.length(); i++) {
      var box = new Box(x - size / 2, top + i * size, x + size / 2, top + (i + 1) * size);
      letters.add(new PlacedText(text.substring(i, i + 1), box, size, PlacedText.Flow.ACROSS));
    }
    return letters;
  }
}
