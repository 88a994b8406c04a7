package org.asunani.staff.calendar.timetable.file;

import com.google.common.base.Splitter;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.asunani.dates.Mention;
import org.asunani.dates.Mention.Written;
import org.asunani.dates.Mentions;
import org.asunani.staff.base.input.FileText;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.calendar.timetable.HomeTime;
import org.asunani.text.Folding;

/** What the text around a plan says of its table. */
final class PlanProse {
  /** Sentences are short. This bounds the work on a line that has no end. */
  private static final int MAX_CHARS = 200;

  private static final Pattern KEY =
      Pattern.compile(
          "([%s])\\)?[ 　]*(?:印|マーク)?(?:は|[=＝:：…]|のついた)([^★☆◎●◆◇■▲△♪。\\n]{1,30})"
              .formatted(TaggedText.MARKS));
  private static final Pattern PERIODS =
      Pattern.compile("([1-8]) ?(?:時間|じかん|校時)(?:授業|じゅぎょう)(?!参観|さんかん|公開)");

  /** The time stands beside the word. In 下校後、15時から懇談会 it is another event's. */
  private static final Pattern GOES_HOME =
      Pattern.compile(
          "[\\d分時半](?:頃|ごろ|一斉|[にで、 ])*(?:下校|げこう)(?!後|指導)|(?:下校|げこう)(?:時[刻間]|じこく|午[前後]|[はがを:、 ])*\\d");

  private static final Pattern FOR_SOME = Pattern.compile("部活|クラブ|委員|完全|最終|のみ|だけ|場合|希望|[学\\d]年生?は");

  private PlanProse() {}

  /** The marks that a line such as ★は提出物です explains. */
  static Map<String, DayField> marks(Stream<String> texts) {
    Map<String, DayField> marks = new HashMap<>();
    texts
        .flatMap(text -> KEY.matcher(text).results())
        .forEach(
            key ->
                DayField.inWords(key.group(2))
                    .filter(TaggedText.FIELDS::contains)
                    .ifPresent(field -> marks.put(key.group(1), field)));
    return marks;
  }

  /** Refuses a plan whose text gives one of its days another home time, or fewer lessons. */
  static void requireAgreement(String prose, Map<LocalDate, DayDraft> days) {
    for (String sentence : Splitter.onPattern("[。\n]").split(prose)) {
      String plain = sentence.length() > MAX_CHARS ? "" : FileText.plain(sentence);
      DayDraft day = FOR_SOME.matcher(plain).find() ? null : onlyDay(plain, days).orElse(null);
      if (day == null) {
        continue;
      }
      Optional<LocalTime> ends =
          HomeTime.in(plain)
              .filter(time -> GOES_HOME.matcher(plain).find() && !plain.contains("登校"));
      Matcher periods = PERIODS.matcher(plain);
      if (ends.filter(day::endsOtherThan).isPresent()
          || (periods.find()
              && day.hasLessons()
              && day.lastPeriod() > Integer.parseInt(periods.group(1)))) {
        throw Refusal.invalid("file", "grid.prose_differs", FileText.shorten(sentence.strip(), 80));
      }
    }
  }

  private static Optional<DayDraft> onlyDay(String sentence, Map<LocalDate, DayDraft> days) {
    List<Mention> dates =
        Mentions.in(Folding.fold(sentence)).stream().filter(Written.class::isInstance).toList();
    if (dates.size() != 1 || days.isEmpty()) {
      return Optional.empty();
    }
    return ((Written) dates.get(0))
        .readingsNear(days.keySet().iterator().next()).stream().findFirst().map(days::get);
  }
}
