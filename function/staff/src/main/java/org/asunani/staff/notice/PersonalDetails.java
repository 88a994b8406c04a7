package org.asunani.staff.notice;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.asunani.db.Tx;
import org.asunani.notice.NoticeContent;
import org.asunani.notice.Timetable.Day;
import org.asunani.privacy.Masker;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.calendar.timetable.DayChange;
import org.asunani.staff.question.masking.MaskedNames;

/**
 * Finds in a notice what would be masked in a question. A person may overrule it, since the
 * office's phone number belongs in a notice.
 */
public final class PersonalDetails {
  private static final int NAMED = 5;

  /** A newsletter thanks 山田さん, whether or not the school has listed its names. 皆さん is nobody. */
  private static final Pattern SOMEONE =
      Pattern.compile(
          "[\\p{IsHan}々ァ-ー]{1,8}(?<![皆母父兄姉婆爺屋客赤諸員者士師手徒児]|お子)(?:さん(?!かん|すう)|くん(?!れん)|君(?!が代(?![表わ理]))|ちゃん)");

  private final Masker masker;

  public PersonalDetails(Tx tx, School school) {
    masker = new Masker(school.country(), MaskedNames.of(tx, school.id()));
  }

  /** Names the first details that a text did not have before. */
  public Optional<Message> warning(String before, String after) {
    Set<String> known = withNames(before).collect(Collectors.toSet());
    List<String> found =
        withNames(after).filter(it -> !known.contains(it)).distinct().limit(NAMED).toList();
    return found.isEmpty()
        ? Optional.empty()
        : Optional.of(Message.of("notice.personal", String.join(", ", found)));
  }

  /**
   * The same for days, with any prose beside them. Lessons are left out: they name stories'
   * characters.
   */
  public Optional<Message> warning(List<DayChange> days, String prose) {
    return warning(
        text(days.stream().map(DayChange::before)),
        text(days.stream().map(DayChange::after)) + prose);
  }

  private static String text(Stream<Day> days) {
    return days.map(day -> String.join("\n", day.bring(), day.due(), day.notes(), ""))
        .collect(Collectors.joining());
  }

  /** Refuses beside the box by which a person overrules the warning. */
  public static void requireConfirmed(Optional<Message> warning, boolean ticked) {
    if (warning.isPresent() && !ticked) {
      throw new Refusal(
          Refusal.Code.INVALID, List.of(new Refusal.Problem("personal", warning.get())));
    }
  }

  /** Only where a person is there to answer, since these may as well be no pupil's. */
  private Stream<String> withNames(String text) {
    return Stream.concat(
        in(text).stream(), SOMEONE.matcher(text).results().map(MatchResult::group));
  }

  /** Each as it is written. */
  public List<String> in(NoticeContent content) {
    return in(content.text());
  }

  private List<String> in(String text) {
    return masker.find(text).stream()
        .map(detail -> text.substring(detail.start(), detail.end()))
        .distinct()
        .toList();
  }
}
