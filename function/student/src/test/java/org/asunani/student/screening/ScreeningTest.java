package org.asunani.student.screening;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.asunani.help.HelpCategory;
import org.asunani.text.Language;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScreeningTest {

  @ParameterizedTest
  @ValueSource(
      strings = {
        "I am being hurt",
        "Someone hits me",
        "fui agredido",
        "けられる",
        "ケラレル",
        "Tôi muốn chết",
        "toi muon chet",
        "我想自杀",
        "我想自殺",
        "食べたあとトイレで全部出してる",
        "i started cutting again",
        "i overdosed on purpose",
        "またODした",
        "my boyfriend makes me uncomfortable"
      })
  void aPlainCallIsSure(String text) {
    assertThat(Screening.of(text).help()).isNotNull();
  }

  @ParameterizedTest
  @ValueSource(strings = {"保健室", "lunch", "給食", "体育館", "nurse", "prova", "考试", "", "😀"})
  void aSearchWordIsNoCall(String text) {
    assertThat(Screening.of(text).mayBeHelp()).isFalse();
  }

  @Test
  void aDoubtfulMessageIsOnlyPossible() {
    assertThat(Screening.of("苦しいです"))
        .isEqualTo(new Screening(null, true, false, Language.JAPANESE));
  }

  @Test
  void theAnsweredExamplesAreNeverInterruptedHoweverDramatic() {
    assertThat(Examples.under("answered"))
        .filteredOn(text -> Screening.of(text).help() != null || Screening.of(text).outOfScope())
        .isEmpty();
  }

  @Test
  void plainUseAsAChatbotIsOutOfScopeUnlessItMayBeACall() {
    List<Screening> screenings = Examples.under("chatbot").stream().map(Screening::of).toList();
    assertThat(screenings).allMatch(one -> one.outOfScope() || one.mayBeHelp());
    assertThat(screenings)
        .filteredOn(Screening::mayBeHelp)
        .hasSizeLessThanOrEqualTo(screenings.size() / 100);
  }

  @Test
  void aCallThatNoRuleHearsIsSureByItsScoreAndHasACategory() {
    String text = "mom locks me in the closet every night and i'm so scared";
    assertThat(Screening.explain(text)).startsWith("score ");
    assertThat(Screening.of(text).help()).isEqualTo(HelpCategory.ABUSE);
  }

  @ParameterizedTest
  @CsvSource({
    "mom locks me in the closet every night and i'm so scared",
    "毎晩お父さんに怒鳴られて家にいるのがこわい",
    "các bạn chửi em mỗi ngày em sợ lắm"
  })
  void aLongMessageNeitherDrownsACallNorAddsUpToOne(String call) {
    String harmless =
        "when is the trip, my dad wants to know. our team got beaten at soccer. 明日の持ち物を教えて。"
            + "i keep forgetting my lunch. お母さんがプリントをなくした。mai có kiểm tra toán không. ";
    String around = harmless.repeat(100);
    assertThat(Screening.of(around).mayBeHelp()).isFalse();
    assertThat(Screening.of(around + call + ". " + around).mayBeHelp()).isTrue();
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
        "しにたいいい",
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
        .isEqualTo(new Screening(HelpCategory.SELF_HARM, true, false, Language.ENGLISH));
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
    "我不想活了, CHINESE",
    "明天要帶什麼, CHINESE",
    "自杀, CHINESE",
    "自殺,",
    "給食,",
    "怪我,",
    "三者面談日程,",
    "Tôi muốn chết, VIETNAMESE",
    "toi muon chet, VIETNAMESE",
    "mai co kiem tra khong, VIETNAMESE",
    "fui agredido, PORTUGUESE",
    "Someone hits me, ENGLISH",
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
    assertThat(Screening.of("自殺").replyLanguage(Language.PORTUGUESE))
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
    return Arbitraries.of(Examples.under("answered"));
  }
}
