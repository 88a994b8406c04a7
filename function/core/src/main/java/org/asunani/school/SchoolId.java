package org.asunani.school;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A school's short, permanent name. Its form is that of a Cloud Billing label, where it is used.
 */
public record SchoolId(String value) {
  private static final Pattern FORM = Pattern.compile("[a-z0-9][a-z0-9_-]{0,62}");

  public SchoolId {
    if (!FORM.matcher(value).matches()) {
      throw new IllegalArgumentException("not a school id");
    }
  }

  /** Letter case and surrounding space do not matter. */
  public static Optional<SchoolId> parse(String typed) {
    String value = typed.strip().toLowerCase(Locale.ROOT);
    return FORM.matcher(value).matches() ? Optional.of(new SchoolId(value)) : Optional.empty();
  }

  @Override
  public String toString() {
    return value;
  }
}
