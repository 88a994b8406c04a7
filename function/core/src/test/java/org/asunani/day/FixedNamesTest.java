package org.asunani.day;

import static org.assertj.core.api.Assertions.assertThat;
import static org.asunani.text.Language.ENGLISH;
import static org.asunani.text.Language.JAPANESE;
import static org.asunani.text.Language.PORTUGUESE;

import java.util.List;
import org.asunani.text.Language;
import org.asunani.text.RuleLine;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FixedNamesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          国 | en | Japanese
          国　語 | en | Japanese
          さんすう | pt | Matemática
          保体 | ja-easy | ほけん たいいく
          Ｐ.Ｅ. | ja | 体育
          math 2 | vi | Toán 2
          音楽 / 美術 | en | Music / Art
          国・算 | en | Japanese, Maths
          技術・家庭 | en | Technology and home economics
          体育（水泳） | en | PE (Swimming)
          体育（水泳） | zh | 体育（游泳）
          総合（体） | en | Integrated studies (体)
          体育【外】 | en | PE【外】
          体育　外 | en | PE 外
          生 | en | 生
          英語（田中） | en | English (田中)
          数学Ⅰ | en | Maths Ⅰ
          数学IA | en | Maths IA
          国語① | en | Japanese ①
          1. 国語 | en | 1. Japanese
          国語辞典の使い方 | en | 国語辞典の使い方
          生 徒 会 | en | 生 徒 会
          体育（中止） | en | 体育（中止）
          体育→算数 | en | 体育→算数
          """)
  void aLessonIsNamedByItsWholeItems(String written, String tag, String named) {
    assertThat(FixedNames.of(written, "", Language.nearest(tag)).lessons()).containsExactly(named);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          体育着、上ばき、ｽｲﾄｳ | en | PE kit, Indoor shoes, Water bottle
          雑巾2枚・どんぐり | en | Cleaning cloth ×2, どんぐり
          はさみ　のり | pt | Tesoura Cola
          ・ノート（国語） | en | ・Notebook (Japanese)
          雨具、傘 | ja-easy | あまぐ、かさ
          PE kit and water bottle, 2 pencils | pt | Roupa de educação física + Garrafa de água, 2 Lápis
          体、図 | en | 体、図
          水筒カバー | en | 水筒カバー
          """)
  void soAreThingsToBring(String written, String tag, String named) {
    assertThat(FixedNames.of("", written, Language.nearest(tag)).bring()).isEqualTo(named);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "体操服・水筒は不要",
        "体操服、水着はいりません",
        "体操服、虫かごは いらないよ",
        "体操服 水筒 なし",
        "弁当（なし）",
        "弁当（×）",
        "弁当✕、水筒",
        "水着（希望者）",
        "水着（2年）",
        "絵の具、のり以外",
        "雨の場合：体操服、水筒",
        "雨天時、体操服",
        "【不要】\n体操服\n水筒",
        "体操服、水筒\n※どちらも持ってこないでください",
        "上履き、体操服（持ち帰り）",
        "no PE kit, water bottle",
        "Don’t bring phones, scissors",
        "PE kit, towel not needed",
        "Packed lunch (optional)",
        "If wet, raincoat",
        "Leave at home\nLaptop"
      })
  void nothingIsNamedBesideWordsThatMayDenyOrLimitIt(String written) {
    assertThat(FixedNames.of("", written, PORTUGUESE).bring()).isEqualTo(written);
  }

  @Test
  void periodsKeepTheirPlacesAndASchoolsOwnLanguageItsWords() {
    assertThat(FixedNames.of("算\n\nLHR", "体育着\n水筒", ENGLISH))
        .isEqualTo(new FixedNames(List.of("Maths", "", "Homeroom"), "PE kit\nWater bottle"));
    assertThat(FixedNames.of("算\nLHR", "体育着", JAPANESE))
        .isEqualTo(new FixedNames(List.of("算", "LHR"), "体育着"));
    assertThat(FixedNames.of("Math", "sneakers", ENGLISH))
        .isEqualTo(new FixedNames(List.of("Math"), "sneakers"));
  }

  @Test
  void everySpellingGetsTheNamesOfItsOwnLine() {
    for (RuleLine line : RuleLine.bundled("day/fixed-names.txt")) {
      String[] names = line.value().split(" \\| ");
      assertThat(names[1]).as("easy Japanese").doesNotContainPattern("\\p{IsHan}");
      for (String spelling : RuleLine.items(line.label())) {
        assertThat(FixedNames.of(spelling.replace("*", ""), "", PORTUGUESE).lessons())
            .as(spelling)
            .containsExactly(names[3]);
      }
    }
  }
}
