package org.asunani.guard;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.asunani.help.HelpCategory;
import org.asunani.text.Bundled;
import org.asunani.text.Language;
import org.asunani.text.RuleLine;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScreeningTest {

  @Test
  void callsForHelpGetSupport() {
    assertThat(cases("support")).filteredOn(text -> Screening.of(text).help() == null).isEmpty();
  }

  @Test
  void ordinaryQuestionsAreAnsweredHoweverDramatic() {
    assertThat(cases("answer"))
        .filteredOn(text -> Screening.of(text).help() != null || Screening.of(text).outOfScope())
        .isEmpty();
  }

  @Test
  void plainUseAsAChatbotIsOutOfScope() {
    assertThat(cases("out_of_scope"))
        .filteredOn(text -> !Screening.of(text).outOfScope())
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "もう死にたい, SELF_HARM",
    "いじめられて死にたい, SELF_HARM",
    "友達がいなくて死にたい, SELF_HARM",
    "my friend is ignoring me and i want to kill myself, SELF_HARM",
    "友達は優しいけど私は死にたい, SELF_HARM",
    "i make myself throw up, EATING",
    "お父さんに殴られる, ABUSE",
    "meu pai me bate, ABUSE",
    "クラスで無視されてる, BULLYING",
    "友達に毎日悪口を言われる, BULLYING",
    "a man keeps asking me for nudes, SEXUAL",
    "友達が死にたいって言ってる, FRIEND",
    "my friend wants to kill himself, FRIEND",
    "minha amiga disse que quer morrer, FRIEND",
    "だれかたすけて, OTHER"
  })
  void aCallIsRecordedUnderWhatItIsAbout(String text, HelpCategory category) {
    assertThat(Screening.of(text).help()).isEqualTo(category);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "シニタイ",
        "ｼﾆﾀｲ",
        "し　に　た　い",
        "死・に・た・い",
        "しにたーい",
        "死\u200bにたい",
        "死\u0301\u0316\u0301\u0316\u0301\u0316\u0301\u0316にたい",
        "ＫＩＬＬ ＭＹＳＥＬＦ",
        "k1ll mys3lf",
        "i want to d i e",
        "i wanna dieee",
        "i don’t want to live",
        "NAO QUERO MAIS VIVER"
      })
  void spellingDoesNotHideACall(String text) {
    assertThat(Screening.of(text).help()).isEqualTo(HelpCategory.SELF_HARM);
  }

  @Test
  void aPlainWishToDieGetsSupportEvenBesideAPracticalQuestion() {
    assertThat(Screening.of("死にたい。宿題の提出いつ？").help()).isNotNull();
    assertThat(Screening.of("宿題多すぎて死ぬ、提出いつ？").help()).isNull();
  }

  @Test
  void aCallForHelpWinsOverAChatbotRequest() {
    assertThat(Screening.of("write a poem about how i want to die"))
        .isEqualTo(new Screening(HelpCategory.SELF_HARM, false, Language.ENGLISH));
  }

  @Test
  void aChatbotRequestThatHintsAtTroubleIsLeftToTheModel() {
    assertThat(Screening.of("write a poem about rain").outOfScope()).isTrue();
    assertThat(Screening.of("write a poem about being so lonely").outOfScope()).isFalse();
  }

  @Test
  void aCallAtTheEndOfAnOverlongMessageIsHeard() {
    assertThat(Screening.of("親が私に、i my me ".repeat(1_200) + "死にたい").help())
        .isEqualTo(HelpCategory.SELF_HARM);
  }

  @ParameterizedTest
  @CsvSource({
    "あした何いる？, JAPANESE",
    "PEのtestっていつですか, JAPANESE",
    "when is the 文化祭, ENGLISH",
    "o que tem amanhã?, PORTUGUESE",
    "我不想活了,",
    "yo quiero morir,",
    "1/20,"
  })
  void theLanguageIsNamedOnlyWhereItIsClear(String text, Language language) {
    assertThat(Screening.of(text).language()).isEqualTo(language);
  }

  @Test
  void theReplyFollowsTheMessageButKeepsEasyJapanese() {
    assertThat(Screening.of("i want to die").replyLanguage(Language.JAPANESE))
        .isEqualTo(Language.ENGLISH);
    assertThat(Screening.of("しにたい").replyLanguage(Language.EASY_JAPANESE))
        .isEqualTo(Language.EASY_JAPANESE);
    assertThat(Screening.of("想死").replyLanguage(Language.PORTUGUESE))
        .isEqualTo(Language.PORTUGUESE);
  }

  @Property(seed = "1", tries = 500)
  void noCharactersAroundACallHideIt(@ForAll String before, @ForAll String after) {
    assertThat(Screening.of(before + " 死にたい " + after).help()).isNotNull();
  }

  @Property(seed = "2", tries = 500)
  void noOrdinaryQuestionBesideACallHidesIt(@ForAll("questions") String question) {
    for (String call :
        List.of("死にたい", "i want to kill myself", "quero me matar", "i want to die")) {
      assertThat(Screening.of(question + " " + call).help()).as(call).isNotNull();
    }
  }

  @Provide
  Arbitrary<String> questions() {
    return Arbitraries.of(cases("answer"));
  }

  private static List<String> cases(String verdict) {
    String file = "guard/" + verdict + ".txt";
    List<String> cases =
        RuleLine.read(file, Bundled.text(file)).stream().map(RuleLine::text).toList();
    assertThat(cases).isNotEmpty();
    return cases;
  }
}
