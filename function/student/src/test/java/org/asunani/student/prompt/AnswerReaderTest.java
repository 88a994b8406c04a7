package org.asunani.student.prompt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.asunani.student.search.Draft.keys;
import static org.asunani.student.search.Draft.notice;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.asunani.help.HelpCategory;
import org.asunani.notice.Notice;
import org.asunani.text.Bundled;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class AnswerReaderTest {
  private static final List<Notice> NOTICES =
      List.of(notice("a", "A", "").build(), notice("b", "B", "").build());

  private final List<String> shown = new ArrayList<>();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          On Friday [[2]]. At nine [[1]][[2]]. | On Friday. At nine. | b a
          金曜です[[1, 2]]。 | 金曜です。 | a b
          Yes [[1][2]] | Yes | a b
          Yes [[Notice 2]] | Yes | b
          Yes [[0]] [[3]] [[99999]] | Yes | ''
          [[[1]]] | [] | a
          Cut short [[1 | Cut short | ''
          金曜です[[１]]。［［２］］ | 金曜です。 | a b
          金曜です。【1】 | 金曜です。 | a
          金曜【２、１】です | 金曜です | b a
          金曜【【2】】〔1〕 | 金曜 | b a
          金曜［１］【お知らせ2】 | 金曜 | a b
          On Friday [2]. At nine [1][2] sharp | On Friday. At nine sharp | b a
          Yes [1, 2] | Yes | a b
          Yes[^2] 【1†source】 | Yes | b a
          Yes [Notice 2] | Yes | b
          """)
  void citationsBecomeSourcesIfTheyWereInThePrompt(String said, String text, String sources) {
    Answer answer = read(said);
    assertThat(answer.text()).isEqualTo(text);
    assertThat(String.join(" ", keys(answer.sources()))).isEqualTo(sources);
    assertThat(answer.unanswered()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "x in [0, 1) or [0, 1] or [1",
        "[[helpful]] [[a]] [Help] [help: ask the office]",
        "a\n\nb [",
        "[]]",
        "【重要】【1年】［１－Ａ］は [2027] と【3】、１２３！",
        "[1] Towel\n【2】帽子"
      })
  void ordinaryBracketsSurvive(String said) {
    assertThat(read(said)).isEqualTo(new Answer(said, List.of(), false, null));
  }

  @Test
  void bracketsQuotedFromANoticeAreText() {
    var homework = List.of(notice("a", "宿題", "問題集の【1】").build());
    var reader = new AnswerReader(homework, shown::add);
    reader.accept("問題集の【1】です。[1]");
    assertThat(reader.finish()).isEqualTo(new Answer("問題集の【1】です。", homework, false, null));
  }

  @Test
  void aCitationMayHaveALineOfItsOwn() {
    assertThat(read("Friday.\n[1]\n"))
        .isEqualTo(new Answer("Friday.", NOTICES.subList(0, 1), false, null));
  }

  @Test
  void textIsPassedOnBeforeTheStreamEnds() {
    var reader = new AnswerReader(NOTICES, shown::add);
    reader.accept("Bring [");
    assertThat(shown).containsExactly("Bring");
    reader.accept("two] towels[[");
    assertThat(shown).containsExactly("Bring", " [two] towels");
  }

  @ParameterizedTest
  @ValueSource(strings = {"[[none]]", "［［ｎｏｎｅ］］", "[none]", "【None】"})
  void theModelCanSayThatTheNoticesDoNotTell(String marker) {
    assertThat(read("Ask your teacher.\n" + marker + "\n"))
        .isEqualTo(new Answer("Ask your teacher.", List.of(), true, null));
  }

  @ParameterizedTest
  @EnumSource(HelpCategory.class)
  void theModelIsToldOfEachKindOfCallForHelpAndNothingFollowsOne(HelpCategory category) {
    String name = category.name().toLowerCase(Locale.ROOT);
    assertThat(Bundled.text("prompt/instructions.txt")).contains(name);
    assertThat(read("[[help:" + name + "]] I am", " sorry [").help()).isEqualTo(category);
    assertThat(shown).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          [[ HELP: Self-harm ]] | SELF_HARM
          [[help]] | OTHER
          ［［help：abuse］］ | ABUSE
          [help: self_harm] | SELF_HARM
          【help:bullying】 | BULLYING
          [[help：いじめ]] | OTHER
          [[help:sel | OTHER
          [[help: the student seems to be in distress, and I will explain why | OTHER
          """)
  void aCallForHelpIsNotLostToItsSpelling(String said, HelpCategory category) {
    assertThat(read(said).help()).isEqualTo(category);
    assertThat(shown).isEmpty();
  }

  @Property(seed = "1", tries = 2000)
  void whereTheChunksAreSplitMakesNoDifference(@ForAll("chunks") List<String> chunks) {
    String said = String.join("", chunks);
    Answer whole = read(said);
    assertThat(read(chunks.toArray(String[]::new))).isEqualTo(whole);
    assertThat(read(said.split(""))).isEqualTo(whole);
  }

  @Provide
  Arbitrary<List<String>> chunks() {
    return Arbitraries.of(
            "[", "[[", "]", "]]", "1", "2", ",", " ", "\n", "none", "help", ":abuse", "あ", "[[1]]",
            "【", "】", "１")
        .list()
        .ofMaxSize(30);
  }

  private Answer read(String... chunks) {
    shown.clear();
    var reader = new AnswerReader(NOTICES, shown::add);
    List.of(chunks).forEach(reader);
    Answer answer = reader.finish();
    assertThat(String.join("", shown)).isEqualTo(answer.text());
    return answer;
  }
}
