package org.asunani.staff.base.text;

import java.util.Locale;

/** The languages in which staff are addressed. */
public enum StaffLanguage {
  JA(Locale.JAPANESE),
  EN(Locale.ENGLISH);

  private final Locale locale;

  StaffLanguage(Locale locale) {
    this.locale = locale;
  }

  public Locale locale() {
    return locale;
  }

  public String tag() {
    return locale.getLanguage();
  }
}
