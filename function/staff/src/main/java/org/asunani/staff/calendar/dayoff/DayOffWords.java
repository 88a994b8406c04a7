package org.asunani.staff.calendar.dayoff;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.asunani.staff.base.input.Typed;
import org.asunani.text.DateWords;

/** The words by which a plan says that there is no school. They match text in NFKC. */
public final class DayOffWords {
  /** Spares the great majority of titles any further reading. */
  static final Pattern HINT =
      of("休|閉|学習日|break|holiday|vacation|recess|term|school|classes|snow|inset");

  /** A long break, whose first and last days may have a row each. */
  static final List<Pattern> BREAKS =
      List.of(
          of(
              "(?<before>.*?)(?<name>(?<season>[春夏秋冬]|学年末|学年始|年度末|年度始|年末年始)[季期め]?"
                  + "(?:休業|休暇|休み))(?:日|期間|中)?の?"
                  + "(?:(?<start>開始日?|始まり|始|初日|入り|に入る|から)|(?<end>終了日?|終わり|終|最終日|まで))?"),
          of(
              "(?<before>)(?:(?<start>first day of |start of )|(?<end>last day of |end of ))?"
                  + "(?:the )?(?<name>%s)".formatted(englishBreak())),
          of(
              "(?<before>)(?<name>%s)(?<start> begins?| starts?)?(?<end> ends?)?"
                  .formatted(englishBreak())));

  /** Any other day off. Words may be joined to it that tell its cause, or whom it is for. */
  static final List<Pattern> DAYS =
      List.of(
          of(
              "(?<initials>)(?<joined>.*?)(?:(?:振り?替え?|代替)(?:休日|休業|休校|休み)|代休|振休|(?:臨時)?休[業校園]"
                  + "|(?:学校|学年|学級)閉鎖|閉庁|(?:家庭|自宅)学習日)(?:日|期間)?"),
          of(
              // A district may put its initials before every title.
              "(?<initials>(?-i:[A-Z]{2,6}(?= .[a-z]))?) ?(?:no (?:school|classes)(?: today)?|school closure"
                  + "|(?:all )?schools? (?:is |are |(?:and|&) offices )?closed"
                  + "|school holiday|snow day|inset day)(?: (?:due to|because of|for) (?<joined>.+))?"));

  /** These never close a whole school. */
  static final Pattern FOR_SOME = of("学[年級]閉鎖");

  /** It may not happen, or is not the whole day. */
  static final Pattern DOUBT =
      of(
          "解除|中止|取り?消|取りやめ|場合|延期|未定|予備|午前|午後|半日|校時|限目|\\?"
              + orWords("cancel+ed|if|possible|tbc|tbd|half.day|morning|afternoon|pm|(?-i:AM)"));

  /** Something other than the school is closed. */
  static final Pattern OTHER_SUBJECT =
      of(
          "図書|購買|売店|食堂|学食|給食|部活|クラブ|学童|プール|保健室|事務室|職員(?!研修|会議)|バス"
              + orWords("library|cafeteria|canteen|office|clubs?|bus|lunch|pool"));

  /** It is for some students only, so must not be taken for everyone's. */
  static final Pattern SOME_STUDENTS =
      of(
          "(?<!\\d)\\d\\d? ?年(?!度)|[一二三四五六]年|\\w組|\\d-\\w|[中高小]\\d|[低中高]学年|[全定]\\S制|のみ|以外"
              + orWords(
                  "(?:class|grade|year)s? ?\\d\\w*|\\d+\\w\\w grade\\w*|only|except|kindergarten|pre-?k|pre-?school"
                      + "|kg|[pt]k|^[emh]s$|esl|seniors|juniors|sophomores|freshmen"));

  /** The first day of school after a break. */
  static final Pattern RESUMPTION =
      of(
          "始業式|授業(?:再開|開始)|学期(?:開始|始業)"
              + orWords(
                  "(?:classes|school) (?:resumes?|reopens)|first day of (?:school|term)|term (?:begins|starts)"));

  /** As in ~1/7, 12/26~1/7, 1月7日まで or "until 7 Jan". */
  static final Pattern RANGE =
      of(
          "(?:(?<from>%1$s) ?(?:[~〜–-]|から|to) ?|[~〜] ?|(?:until|through) |(?=%1$sまで))(?<to>%1$s)(?:まで)?"
              .formatted(date()));

  /** Too vague for a school's calendar, but clear in place of a class's lessons. */
  private static final Pattern IN_PLACE_OF_LESSONS =
      of(
          "(?:.*(?:お|ため)|)(?:休み|やすみ)|[祝休]日|登校は?(?:しません|なし|ありません)|[自在]宅学習|(?:bank |public )?holiday|closed|inset");

  private DayOffWords() {}

  /** Whether the words for a day on which a class has no lessons say that it stays at home. */
  public static boolean sayNoSchool(String words) {
    String text = Typed.plain(words);
    List<String> phrases = List.of(text.split("[\\n()\\[\\]【】<>:、,・/!。※]| - |です|(?<=\\P{ASCII}) "));
    // In 休み(バスケ部は大会), what follows is about something else.
    boolean leads =
        !phrases.isEmpty()
            && isDayOff(phrases.get(0))
            && !text.matches("(?s).*(?:のみ|以外|only|except).*");
    String subject = leads ? phrases.get(0) : text;
    return !DOUBT.matcher(text).find()
        && Stream.of(OTHER_SUBJECT, SOME_STUDENTS).noneMatch(it -> it.matcher(subject).find())
        && phrases.stream().anyMatch(DayOffWords::isDayOff);
  }

  private static boolean isDayOff(String phrase) {
    return Stream.of(DAYS, BREAKS, List.of(IN_PLACE_OF_LESSONS))
        .flatMap(List::stream)
        .anyMatch(it -> it.matcher(phrase.strip()).matches());
  }

  private static String englishBreak() {
    return "(?<season>(?:mid-?)?winter|spring|summer|autumn|fall|christmas|easter|thanksgiving"
        + "|(?:half|mid)[- ]?term)(?: (?:break|holidays?|vacation|recess)|(?<=half.term))";
  }

  private static String date() {
    String month = DateWords.SHORT_MONTH + "[a-z]{0,6}\\.?";
    return "(?<!\\d)(?:\\d{4}-\\d\\d-\\d\\d|(?:\\d{4}[/年])?\\d\\d?[/月]\\d\\d?(?:/\\d{4})?日?|\\d\\d?日"
        + "|\\d\\d?(?:st|nd|rd|th)? %1$s|%1$s \\d\\d?(?:st|nd|rd|th)?)".formatted(month)
        + "(?!\\d)(?: ?\\(%s\\))?".formatted(DateWords.KANJI_WEEKDAY);
  }

  /** Beside a letter outside ASCII, the regex for a word's edge differs between JDK releases. */
  private static String orWords(String words) {
    return "|(?<!\\w)(?:" + words + ")(?!\\w)";
  }

  private static Pattern of(String regex) {
    return Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
  }
}
