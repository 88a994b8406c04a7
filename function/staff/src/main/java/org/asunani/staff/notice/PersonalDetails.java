package org.asunani.staff.notice;

import java.util.List;
import org.asunani.db.Tx;
import org.asunani.notice.NoticeContent;
import org.asunani.privacy.Masker;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.question.masking.MaskedNames;

/**
 * Finds in a notice what would be masked in a question. A person may overrule it, since the
 * office's phone number belongs in a notice.
 */
public final class PersonalDetails {
  private final Masker masker;

  public PersonalDetails(Tx tx, School school) {
    masker = new Masker(school.country(), MaskedNames.of(tx, school.id()));
  }

  /** Each as it is written. */
  public List<String> in(NoticeContent content) {
    String text = content.text();
    return masker.find(text).stream()
        .map(detail -> text.substring(detail.start(), detail.end()))
        .distinct()
        .toList();
  }
}
