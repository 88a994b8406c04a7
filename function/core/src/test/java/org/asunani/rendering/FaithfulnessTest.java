package org.asunani.rendering;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.time.chrono.JapaneseChronology;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import org.asunani.text.Bundled;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FaithfulnessTest {
  private static final Map<String, String> SPELLINGS =
      Map.of(
          "en", "EEEE, MMMM d, uuuu 'at' h:mm a",
          "pt", "EEEE, d 'de' MMMM 'de' uuuu, 'às' H'h'mm",
          "vi", "EEEE, dd/MM/uuuu 'lúc' H 'giờ' mm",
          "zh", "uuuu年M月d日EEEE ah点m分");

  @Test
  void honestTranslationsHoldAndCorruptedOnesDoNot() throws IOException {
    List<String> wrong = new ArrayList<>();
    var original = new Original("", "");
    int tried = 0;
    for (String line :
        Resources.readLines(
            Resources.getResource("rendering/translations.txt"), StandardCharsets.UTF_8)) {
      if (line.startsWith("+ ") || line.startsWith("- ")) {
        String[] parts = line.split(" ", 3);
        var translation = new Rendering(parts[1], "", parts[2]);
        tried++;
        if (Faithfulness.holds(original, translation) != parts[0].equals("+")) {
          wrong.add(line + " " + Faithfulness.differences(original, translation) + "\n");
        }
      } else {
        original = new Original("", line);
      }
    }
    assertThat(wrong).isEmpty();
    assertThat(tried).isGreaterThan(70);
  }

  @ParameterizedTest
  @ValueSource(strings = {"pairs.tsv", "more-pairs.tsv"})
  void aUnitIsPartOfAFigureAndAnAllergenPartOfAList(String file) {
    assertThat(Bundled.text("rendering/" + file).lines().filter(line -> !line.startsWith("#")))
        .isNotEmpty()
        .allSatisfy(
            line -> {
              String[] cells = line.split("\t", 4);
              var translation = new Rendering(cells[1], "", cells[3]);
              assertThat(Faithfulness.holds(new Original("", cells[2]), translation))
                  .isEqualTo(cells[0].equals("good"));
            });
  }

  @Test
  void wholeLettersHoldUntilOneThingInThemIsSpoilt() {
    var original = new Original("", "");
    var honest = new Rendering("en", "", "");
    boolean allergens = false;
    for (String block :
        Splitter.onPattern("\n+(?=[=+-])").split(Bundled.text("rendering/letters.txt"))) {
      String[] parts = block.split("\n", 3);
      if (block.startsWith("=")) {
        original = new Original(parts[1], parts[2]);
        allergens = parts[0].contains("allergens");
      } else if (block.startsWith("+")) {
        honest = new Rendering(parts[0].substring(2), parts[1], parts[2]);
        assertThat(Faithfulness.holds(original, honest)).as(block).isTrue();
        assertThat(Faithfulness.needsOriginal(original, honest)).as(block).isEqualTo(allergens);
      } else if (block.startsWith("-")) {
        String[] change = block.substring(2).replace("\\n", "\n").split(" => ?", 2);
        String body = honest.body().replace(change[0], change[1]);
        assertThat(Faithfulness.holds(original, new Rendering(honest.kind(), honest.title(), body)))
            .as(block)
            .isFalse();
      }
    }
  }

  @Test
  void aWordThatMayBeAnAllergenOpensTheOriginalOfATextAboutFood() {
    var vague = new Rendering("en", "", "Noodles.");

    assertThat(Faithfulness.needsOriginal(new Original("給食", "年越しそばの日です。"), vague)).isTrue();
    assertThat(Faithfulness.needsOriginal(new Original("英語", "スピーチ、音読"), vague)).isFalse();
    assertThat(Faithfulness.needsOriginal(new Original("集合", "門のすぐそばに集まる。"), vague)).isFalse();
    assertThat(Faithfulness.needsOriginal(new Original("せいかつ\nかていか", "給食袋"), vague)).isFalse();
    assertThat(Faithfulness.needsOriginal(new Original("かていか", "材料のいか"), vague)).isTrue();
  }

  @Test
  void oneLinesNegationDoesNotAnswerForAnother() {
    var menu = new Original("パン", "小麦が含まれています。\n卵は使っていません。");

    assertThat(Faithfulness.holds(menu, new Rendering("pt", "Pão", "Contém trigo.\nNão leva ovo.")))
        .isTrue();
    assertThat(
            Faithfulness.holds(
                menu, new Rendering("pt", "Pão", "Não contém trigo.\nNão leva ovo.")))
        .isFalse();
  }

  @Test
  void aDishInTheTitleKeepsTheListInItsBody() {
    var dish = new Original("オムレツ", "卵・乳");

    assertThat(Faithfulness.holds(dish, new Rendering("en", "Omelette", "Egg, milk"))).isTrue();
    assertThat(Faithfulness.holds(dish, new Rendering("en", "Egg omelette", "Milk"))).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"コロッケ 乳○", "八宝菜(いか)", "【そば】", "カレー（麦）"})
  void aWordThatIsMostlySomethingElseIsAnAllergenInAList(String line) {
    assertThat(Faithfulness.needsOriginal(new Original("", line), new Rendering("en", "", "Lunch")))
        .isTrue();
  }

  /** The JDK's own locale data does the spelling. */
  @Test
  void anyMomentAndAmountHoldInEveryLanguageUntilOneOfThemMoves() {
    var random = new Random(13);
    var japanese =
        DateTimeFormatter.ofPattern("Gy年M月d日(E) aK時m分", Locale.JAPAN)
            .withChronology(JapaneseChronology.INSTANCE);
    for (int i = 0; i < 150; i++) {
      var at =
          LocalDateTime.of(2026, 1, 1, 7, 0)
              .plusDays(random.nextInt(900))
              .plusMinutes(random.nextInt(14 * 60));
      int yen = 100 + random.nextInt(99_000);
      String amount =
          yen > 10_000 && yen % 10_000 > 0 ? yen / 10_000 + "万" + yen % 10_000 : "" + yen;
      var original = new Original("集金", japanese.format(at) + "に" + amount + "円");
      for (String tag : SPELLINGS.keySet()) {
        assertThat(Faithfulness.differences(original, spelled(tag, at, yen)))
            .as("%s", original)
            .isEmpty();
        for (Rendering moved :
            List.of(
                spelled(tag, at.plusWeeks(1 + random.nextInt(60)), yen),
                spelled(tag, at.plusMinutes(1 + random.nextInt(120)), yen),
                spelled(tag, at, yen + 1 + random.nextInt(1000)))) {
          assertThat(Faithfulness.holds(original, moved)).as("%s %s", original, moved).isFalse();
        }
      }
    }
  }

  @Test
  void aTimetableKeepsItsPeriodsAndItsThingsToBring() {
    var day = new Original("国語\n\n体育", "水筒");
    assertThat(Faithfulness.holds(day, new Rendering("en", "Japanese\n\nPE\n", "Bottle"))).isTrue();
    assertThat(Faithfulness.holds(day, new Rendering("en", "Japanese\nPE", "Bottle"))).isFalse();
    assertThat(Faithfulness.holds(day, new Rendering("en", "Japanese\n\nPE", ""))).isFalse();
    assertThat(Faithfulness.holds(day, Rendering.words("たいいく 3"))).isTrue();
  }

  /** A pattern that recursed would overflow the stack here. */
  @Test
  void aLongRunOfAnyOneThingIsRead() {
    for (String unit :
        List.of(
            "9", "a.", "一", "万", "one ", "1,", "1-", "1/", "a@", "卵、", "(卵)", "1日", "(", "\u0301",
            "ı")) {
      String text = unit.repeat(10_000 / unit.length());
      assertThat(
              Faithfulness.holds(new Original("", text), new Rendering("en", "", text + " 77777")))
          .as(unit)
          .isFalse();
    }
  }

  private static Rendering spelled(String tag, LocalDateTime at, int yen) {
    Locale locale = Locale.forLanguageTag(tag);
    String when = DateTimeFormatter.ofPattern(SPELLINGS.getOrDefault(tag, ""), locale).format(at);
    return new Rendering(tag, "Fee", when + ": " + String.format(locale, "¥%,d", yen));
  }
}
