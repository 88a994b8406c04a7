package org.asunani.staff.school;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.asunani.school.SchoolClass;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class YearGroupsTest {
  @ParameterizedTest
  @CsvSource({
    "1-A,1",
    "1-2,1",
    "０２Ｂ,2",
    "10C,10",
    "1年2組,1",
    "一年一組,1",
    "三の二,3",
    "中1A,1",
    "高二B,2",
    "小６－１,6",
    "第1学年A組,1",
    "中学部2年,2",
    "普通科3年1組,3",
    "Year 7B,7",
    "Y10 Oak,10",
    "Grade 3,3",
    "7th Grade,7",
    "2026年度4年1組,4"
  })
  void aNameGivesItsYearGroup(String name, String yearGroup) {
    assertThat(yearGroupOf(name)).isEqualTo(yearGroup);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1組",
        "一組",
        "中1組",
        "101",
        "1・2年",
        "5-6年",
        "1年2年合同",
        "5/6B",
        "Year 5-6",
        "ひまわり",
        "三輪",
        "Room 12",
        "2026年度",
        "Green 2"
      })
  void anAmbiguousNameGivesNone(String name) {
    assertThat(yearGroupOf(name)).isNull();
  }

  @Test
  void theFirstYearsOfTwoStagesAreNotOneYearGroup() {
    var names = new YearGroups(List.of(new SchoolClass("中1A", "1")));

    assertThat(names.named("高1A").yearGroup()).isEqualTo("高1");
    assertThat(names.named("中1B").yearGroup()).isEqualTo("1");
    assertThat(names.named("高1B").yearGroup()).isEqualTo("高1");
  }

  private static String yearGroupOf(String name) {
    return new YearGroups(List.of()).named(ClassNames.one(name)).yearGroup();
  }
}
