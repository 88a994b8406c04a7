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
import org.asunani.privacy.Masker;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.question.masking.MaskedNames;

/**
 * Finds in a notice what would be masked in a question. A person may overrule it, since the
 * office's phone number belongs in a notice.
 */
public final class PersonalDetails {
  private static final int NAMED = 5;

  /** A newsletter thanks 山田さん, whether or not the school has listed its names. 皆さん is nobody. */
  private static final Pattern SOMEONE =
      Pattern.compile("[\\p{IsHan}々ァ-ー]{1,8}(?<![皆母父兄姉婆爺屋客赤諸員者士師手徒児]|お子)(?:さん|くん|君|ちゃん)");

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

  /** Refuses a text with new details, beside the box by which a person overrules that. */
  public void requireNoNew(String before, String after) {
    warning(before, after)
        .ifPresent(
            warning -> {
              throw new Refusal(
                  Refusal.Code.INVALID, List.of(new Refusal.Problem("personal", warning)));
            });
  }

  /** Only where a person is there to answer, since these may as well be a story's characters. */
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
