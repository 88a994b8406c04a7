package org.asunani.help;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.asunani.text.Language;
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
