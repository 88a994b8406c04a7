package org.asunani.student.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.asunani.student.search.Draft.JAPAN;
import static org.asunani.student.search.Draft.NOW;
import static org.asunani.student.search.Draft.READER;
import static org.asunani.student.search.Draft.TOKYO;
import static org.asunani.student.search.Draft.keys;
import static org.asunani.student.search.Draft.notice;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.asunani.notice.Notice;
import org.asunani.notice.Timetable;
import org.asunani.rendering.Original;
import org.asunani.rendering.Rendering;
import org.asunani.student.prompt.GroundedPrompt;
import org.asunani.student.prompt.Prompts;
import org.asunani.text.Language;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RenderingIndexTest {
  private static final Timetable.Day FRIDAY = new Timetable.Day("書写", "墨汁", false);

  private final List<Notice> notices = new ArrayList<>();
  private final Map<Original, List<Rendering>> renderings = new HashMap<>();

  @ParameterizedTest
  @CsvSource({
    "はいしゃさんくるのいつ, teeth",
    "Khi nào khám răng?, teeth",
    "khi nao kham rang, teeth",
    "什么时候检查牙齿, teeth",
    "thứ sáu có thư pháp không, timetable:2027-01-22",
    "mực tàu, timetable:2027-01-22"
  })
  void aNoticeOrADayIsFoundByItsRenderingsWhichStayOutOfThePrompt(String question, String key) {
    add(
        notice("teeth", "歯科検診", "保健室で行います。"),
        Rendering.words("はいしゃ、むしば、SECRET"),
        new Rendering("vi", "Khám răng", "Tại phòng y tế."),
        new Rendering("zh", "牙齿检查", "在保健室进行。"));
    add(notice("eyes", "視力検査", "教室で行います。"), new Rendering("vi", "Khám mắt", "Tại lớp."));
    add(notice("theirs", "歯科", "").forClass("1-B"), Rendering.words(question));

    assertThat(keys(view().search(question))).startsWith(key).doesNotContain("theirs");
    assertThat(prompt(question).prompt().message()).doesNotContain("SECRET", "Tại", "进行");
  }

  @Test
  void stuffedRenderingsPushAsideNoNoticeThatHasTheWordsItself() {
    add(notice("long", "お願い", "廊下は静かに歩きます。".repeat(30) + "彫刻刀を使います。"));
    add(notice("passed", "版画", "彫刻刀を使います。").on("2026-10-01"));
    for (int i = 0; i < 50; i++) {
      String stuffing = "彫刻刀はいつ使いますか ".repeat(500);
      add(
          notice("stuffed" + i, "広告", "安売りです。".repeat(600) + i).pinned(),
          Rendering.words(stuffing),
          new Rendering("ja-easy", stuffing, stuffing));
    }
    for (String question : List.of("彫刻刀", "彫刻刀は？")) {
      assertThat(keys(view().search(question)).subList(0, 2)).containsOnly("long", "passed");
      assertThat(keys(prompt(question).best()).subList(0, 2)).containsOnly("long", "passed");
    }
  }

  @Test
  void aLongNoticeGivesThePassageWhoseTranslationMatches() {
    for (int i = 0; i < 200; i++) {
      add(notice("k" + i, "係の仕事", "黒板を消し、窓を閉めます。".repeat(5)));
    }
    String chatter = "思い出を振り返ります。".repeat(200);
    String translated = "Recordamos o passado. ".repeat(200);
    add(
        notice("news", "学年だより", chatter + "積立金は３千円です。" + chatter),
        new Rendering("pt", "Boletim", translated + "A poupança é de 3000. " + translated));
    assertThat(prompt("poupança").prompt().message()).contains("積立金は３千円です。");
  }

  @Test
  void aSeriesThatIsFoundByItsTranslationsIsListedFromTheNearestDay() {
    for (LocalDate day : LocalDate.of(2027, 1, 1).datesUntil(LocalDate.of(2027, 3, 1)).toList()) {
      add(
          notice(day.toString(), "給食", "ごはん" + day.getDayOfYear()).on(day.toString()),
          new Rendering("vi", "Thực đơn", "cơm ".repeat(1 + day.getDayOfYear() % 7)));
    }
    assertThat(keys(view().search("thuc don"))).startsWith("2027-01-19", "2027-01-20");
    assertThat(keys(view().search("thực đơn ngày mai"))).startsWith("2027-01-20");
  }

  private void add(Draft draft, Rendering... its) {
    notices.add(draft.build());
    if (its.length > 0) {
      renderings.put(Original.of(draft.build()), List.of(its));
    }
  }

  private ClassNotices view() {
    var all = new HashMap<>(renderings);
    all.put(Original.of(FRIDAY), List.of(new Rendering("vi", "Thư pháp", "Mực tàu")));
    return TextIndex.of(notices, all, TOKYO)
        .seenBy(READER, JAPAN, new Timetable(Map.of(DayOfWeek.FRIDAY, FRIDAY), Map.of()), NOW);
  }

  private GroundedPrompt prompt(String question) {
    return new Prompts(16_384).build(view(), List.of(), question, Language.JAPANESE);
  }
}
