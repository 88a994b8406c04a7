package org.asunani.bench;

import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.asunani.emulator.Script;
import org.asunani.rendering.Rendering;

/** Invented notices and questions of a usual length, and the stream that answers every question. */
final class Workload {
  static final Script FIRST_WORDS = Script.start().text("あしたは");
  static final Script THE_REST = Script.saying("調理実習があります。", "エプロンと三角巾を", "持ってきてください。[[1]]");
  static final Script ANSWER = FIRST_WORDS.then(THE_REST);
  static final String CALL_FOR_HELP = "死にたい";
  static final String SEARCH = "{\"q\":\"数学の小テスト\"}";

  private static final int INVENTED_WORDS = 5000;
  private static final List<String> PARTICLES = words("の と を は に 、 。");
  private static final List<String> SUBJECTS =
      words("国語 数学 英語 化学基礎 物理 生物 歴史総合 地理 公共 情報 家庭科 保健体育 美術 音楽 書道 図書委員会 生徒会 吹奏楽部 サッカー部 進路指導部");
  private static final List<String> EVENTS =
      words("小テスト 課題提出 実習 発表会 校外学習 説明会 補習 講演会 面談 検定 練習試合 清掃活動 アンケート 写真撮影 健康診断");
  private static final List<String> PLACES =
      words("体育館 視聴覚室 調理室 図書館 第２グラウンド 多目的ホール 北館３０１ 音楽室 武道場 会議室");
  private static final List<String> THINGS =
      words("エプロン 上履き 筆記用具 タブレット 体操服 資料集 電卓 水筒 生徒証 軍手 辞書 弁当 問題集 雨具");
  private static final List<String> REMARKS =
      words(
          "遅れる場合は必ず担任へ連絡してください。 雨天の場合は翌週に延期します。 欠席した人は後日あらためて受けること。"
              + " 保護者の署名が必要です。 詳しくは配付したプリントを確認しましょう。 終了後は教室に戻ってホームルームを行います。"
              + " 費用は積立金から支出します。 貴重品は各自で管理してください。");
  private static final List<String> QUESTIONS =
      List.of(
          "あした何いる？",
          "%sの%sっていつ？",
          "来週の月曜なんかある？",
          "%sの%s、持ち物おしえて",
          "%sの%sはどこでやるの",
          "what do I need on Friday?");

  /** Emoji, as the digits of a number: search finds no word in them, and masking no ID. */
  private static final int FIRST_ANIMAL = 0x1F400;

  private static final int ANIMALS = 32;
  private static final String NEW = "🙏";
  private static final AtomicInteger NEW_QUESTIONS = new AtomicInteger();

  /** One notice, for the whole school where {@code className} is empty. */
  record Text(String key, String title, String body, String className, LocalDate day) {}

  private Workload() {}

  /** Its title and body together have at least {@code chars} characters. */
  static Text notice(int number, int chars, LocalDate today, Random random) {
    LocalDate day = today.plusDays(random.nextInt(60));
    String body =
        "%d月%d日 %d限、%sで行います。持ち物：%s、%s、%s。範囲はp.%d～。%s%s%s"
            .formatted(
                day.getMonthValue(),
                day.getDayOfMonth(),
                1 + random.nextInt(6),
                any(PLACES, random),
                any(THINGS, random),
                any(THINGS, random),
                any(THINGS, random),
                random.nextInt(300),
                any(REMARKS, random),
                any(REMARKS, random),
                any(REMARKS, random));
    String title = any(SUBJECTS, random) + " " + any(EVENTS, random);
    String className = any(List.of("", "", "1-A", "1-B"), random);
    return new Text(
        "n" + number, title, lengthened(body, chars - title.length(), random), className, day);
  }

  /** With invented words of two kanji, since an index grows with its school's vocabulary too. */
  private static String lengthened(String text, int chars, Random random) {
    int wanted = Math.max(text.length(), chars);
    var body = new StringBuilder(text);
    while (body.length() < wanted) {
      int word = random.nextInt(INVENTED_WORDS);
      body.append((char) ('一' + word % 1009)).append((char) ('一' + word * 7 % 997));
      body.append(any(PARTICLES, random));
    }
    return body.substring(0, wanted);
  }

  /** Invented words: 25 readings and 15 others as search words, and 90 as a translation. */
  static String rendering(String kind, Random random) {
    boolean searchWords = kind.equals(Rendering.WORDS);
    var text = new StringBuilder();
    for (int n = 0; n < (searchWords ? 40 : 90); n++) {
      // Some words are far more common than others, as in a real language.
      var word = new Random((long) Math.pow(INVENTED_WORDS, random.nextDouble()));
      IntStream letters = searchWords && n < 25 ? word.ints(4, 'ぁ', 'ん') : word.ints(5, 'a', 'z');
      letters.forEach(text::appendCodePoint);
      text.append(' ');
    }
    return text.toString();
  }

  /** One that nobody has asked, so that no answer can be shared. */
  static String newQuestion() {
    Random random = ThreadLocalRandom.current();
    return any(QUESTIONS, random).formatted(any(SUBJECTS, random), any(EVENTS, random))
        + mark(NEW_QUESTIONS.incrementAndGet())
        + NEW;
  }

  /** Takes a question, or a prompt that ends with it. */
  static boolean isNew(String text) {
    return text.endsWith(NEW);
  }

  /** Makes a text differ from the same with another number. Zero has no mark. */
  static String mark(int number) {
    return number == 0
        ? ""
        : mark(number / ANIMALS) + Character.toString(FIRST_ANIMAL + number % ANIMALS);
  }

  private static String any(List<String> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static List<String> words(String spaced) {
    return List.of(spaced.split(" "));
  }
}
