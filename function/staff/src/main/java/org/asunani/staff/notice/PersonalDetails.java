package org.asunani.staff.notice;

import java.util.List;
import java.util.Optional;
import java.util.Set;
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

  private final Masker masker;

  public PersonalDetails(Tx tx, School school) {
    masker = new Masker(school.country(), MaskedNames.of(tx, school.id()));
  }

  /** Names the first details that a text did not have before. */
  public Optional<Message> warning(String before, String after) {
    Set<String> known = Set.copyOf(in(before));
    List<String> found = in(after).stream().filter(it -> !known.contains(it)).limit(NAMED).toList();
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
