package org.asunani.staff.school;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ClassNamesTest {
  @Test
  void aNameInKanjiIsTheSameClass() {
    assertThat(ClassNames.key("一年二組"))
        .isEqualTo(ClassNames.key("1-2"))
        .isNotEqualTo(ClassNames.key("12"));
  }

  @Test
  void commasAndLinesSeparateNamesButSpacesDoNot() {
    assertThat(ClassNames.split("1-B, 1-C、１－Ｄ，Year 7B\n1-E\n"))
        .containsExactly("1-B", "1-C", "1-D", "Year 7B", "1-E");
  }
}
