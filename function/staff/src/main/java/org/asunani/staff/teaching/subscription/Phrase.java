package org.asunani.staff.teaching.subscription;

import org.asunani.staff.shared.input.Refusal;
import org.asunani.staff.shared.text.Message;
import org.asunani.staff.shared.text.StaffLanguage;
import org.asunani.staff.shared.text.Words;

/** A message as it is stored: in both languages, since a later release may lack its key. */
public record Phrase(String en, String ja) {
  public static Phrase of(Message message) {
    return new Phrase(message.in(StaffLanguage.EN), message.in(StaffLanguage.JA));
  }

  public static Phrase of(Refusal refusal) {
    return of(refusal.problems().get(0).message());
  }

  public String in(Words words) {
    return words.language() == StaffLanguage.JA ? ja : en;
  }
}
