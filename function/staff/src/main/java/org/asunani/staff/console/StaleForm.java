package org.asunani.staff.console;

import java.util.Map;
import org.asunani.staff.base.input.Fingerprint;

/** The hidden fields by which a form that has gone stale is refused, and is then shown again. */
public final class StaleForm {
  /** The hidden field that says which stored version a form began from. */
  public static final String BEGAN_FROM = "began_from";

  /** The hidden field that tells apart several such forms on one page. */
  public static final String WHICH_FORM = "which_form";

  private StaleForm() {}

  /** Whether the form was just refused because someone else had saved first. */
  public static boolean wasRefused(Visit v) {
    return v.problems().stream().anyMatch(p -> p.message().key().equals(Fingerprint.STALE));
  }

  /** The same, for one of several forms on a page. */
  public static boolean wasRefused(Visit v, String form) {
    return wasSent(v, form) && wasRefused(v);
  }

  /**
   * The value of {@link #BEGAN_FROM}. A refused form keeps its own, unless it now shows what the
   * other person saved: saving again is then a decision.
   */
  public static String beganFrom(Visit v, String form, Object stored, Map<String, String> fields) {
    String current = Fingerprint.of(stored, fields);
    return wasSent(v, form) && !wasRefused(v) ? v.value(BEGAN_FROM, current) : current;
  }

  private static boolean wasSent(Visit v, String form) {
    return v.form().text(WHICH_FORM).equals(form);
  }
}
