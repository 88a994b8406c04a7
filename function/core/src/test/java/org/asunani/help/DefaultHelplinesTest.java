package org.asunani.help;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.asunani.text.Language;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DefaultHelplinesTest {

  @ParameterizedTest
  @EnumSource
  void theCountryChoosesTheHelplinesAndNotTheLanguage(Language language) {
    assertThat(contacts("JP", language)).containsExactly("0120-0-78310", "0120-99-7777");
    assertThat(contacts("US", language)).containsExactly("988");
    assertThat(contacts("GB", language)).containsExactly("0800 1111");
    assertThat(contacts("uk", language)).containsExactly("0800 1111");
    assertThat(contacts("BR", language)).containsExactly("188");
    assertThat(contacts("PT", language)).containsExactly("116 111", "1411");
  }

  @ParameterizedTest
  @EnumSource
  void defaultsSavedInAnyLanguageAreReadInTheReadersOwn(Language reader) {
    for (String country : List.of("JP", "US", "GB", "BR", "PT", "IE", "CA", "AU", "VN", "KE")) {
      for (Language saved : Language.values()) {
        assertThat(DefaultHelplines.translated(DefaultHelplines.of(country, saved), reader))
            .isEqualTo(DefaultHelplines.of(country, reader));
      }
    }
  }

  @Test
  void aDefaultSavedByAnEarlierReleaseGetsTodaysHours() {
    var saved = new Helpline("チャイルドライン (Childline Japan)", "0120-99-7777", "16:00-21:00");

    assertThat(DefaultHelplines.translated(List.of(saved), Language.JAPANESE))
        .containsExactly(new Helpline("チャイルドライン", "0120-99-7777", "16:00-21:00（12月29日〜1月3日は休み）"));
  }

  @Test
  void whatASchoolWroteItselfIsLeftAlone() {
    var local = new Helpline("チャイルドライン", "03-0000-0000", "16:00-21:00");
    var renamed = new Helpline("Ring this first", "0120-0-78310", "Always open");

    assertThat(DefaultHelplines.translated(List.of(local, renamed), Language.JAPANESE))
        .containsExactly(local, new Helpline("Ring this first", "0120-0-78310", "24時間・毎日"));
  }

  @ParameterizedTest
  @EnumSource
  void anotherCountryGetsSomewhereToTurnButNoForeignNumber(Language language) {
    assertThat(contacts("KE", language)).isNotEmpty().noneMatch(text -> text.matches(".*\\d.*"));
  }

  private static List<String> contacts(String country, Language language) {
    return DefaultHelplines.of(country, language).stream().map(Helpline::contact).toList();
  }
}
