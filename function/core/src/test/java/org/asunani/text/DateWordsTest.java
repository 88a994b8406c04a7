package org.asunani.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.DayOfWeek;
import java.time.Month;
import java.time.format.TextStyle;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class DateWordsTest {
  @Test
  void weekdaysAreNamedAsTheJdkNamesThem() {
    for (DayOfWeek day : DayOfWeek.values()) {
      String english = day.name().toLowerCase(Locale.ROOT);
      String japanese = day.getDisplayName(TextStyle.FULL, Locale.JAPANESE);

      assertThat(english).matches(DateWords.ENGLISH_WEEKDAY);
      assertThat(DateWords.WEEKDAYS.valueOf(english)).isEqualTo(day.getValue());
      assertThat(DateWords.weekdayIn(english)).isEqualTo(day);
      assertThat(DateWords.weekdayIn("(" + japanese + ")")).isEqualTo(day);
      assertThat(DateWords.inKanji(day)).isEqualTo(japanese.charAt(0));
    }
  }

  @Test
  void monthsAreNamedAsTheJdkNamesThem() {
    for (Month month : Month.values()) {
      String portuguese = month.getDisplayName(TextStyle.FULL, Locale.forLanguageTag("pt"));
      String abbreviation = DateWords.abbreviation(month);

      assertThat(DateWords.MONTHS.valueOf(month.name())).isEqualTo(month.getValue());
      assertThat(DateWords.MONTHS.valueOf(portuguese)).isEqualTo(month.getValue());
      assertThat(DateWords.MONTHS.valueOf(abbreviation)).isEqualTo(month.getValue());
      assertThat(DateWords.monthStartingWith(abbreviation)).contains(month);
    }
  }

  @Test
  void aYearOfAnEraIsCountedFromItsFirst() {
    assertThat(DateWords.yearOfEra("令和", "元")).isEqualTo(2019);
    assertThat(DateWords.yearOfEra("R", "9")).isEqualTo(2027);
    assertThat(DateWords.yearOfEra("heisei", "31")).isEqualTo(2019);
    assertThat(DateWords.yearOfEra("昭和", "64")).isEqualTo(1989);
  }
}
