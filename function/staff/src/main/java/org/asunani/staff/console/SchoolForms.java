package org.asunani.staff.console;

import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.Map;
import org.asunani.staff.base.address.ConsolePaths;
import org.asunani.staff.base.input.FileText;
import org.asunani.staff.base.input.Fingerprint;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.input.Typed;
import org.asunani.staff.base.text.Message;
import org.jspecify.annotations.Nullable;

/** What the pages of a school's own staff have in common. */
public final class SchoolForms {
  /** The hidden field that says which stored version a form began from. */
  public static final String BEGAN_FROM = "began_from";

  /** The hidden field that tells apart several such forms on one page. */
  public static final String WHICH_FORM = "which_form";

  private SchoolForms() {}

  /** The address of one of the school's pages, with a query from names and values in turn. */
  public static String href(Visit v, String page, Object... query) {
    return Visit.href(ConsolePaths.school(v.school().id(), page), query);
  }

  public static String optionalText(Form form, String field, String labelKey, int maxChars) {
    String text = FileText.tidy(form.text(field));
    return text.isEmpty() ? "" : Typed.text(field, Message.of(labelKey), text, maxChars);
  }

  public static String requiredText(Form form, String field, String labelKey, int maxChars) {
    return Typed.text(field, Message.of(labelKey), FileText.tidy(form.text(field)), maxChars);
  }

  public static @Nullable LocalDate optionalDay(Form form, String field) {
    return form.text(field).isBlank() ? null : requiredDay(form, field);
  }

  /** As a browser's date field sends it, which lets a year such as 0027 or 20277 through. */
  public static LocalDate requiredDay(Form form, String field) {
    String text = Typed.plain(form.text(field));
    try {
      if (text.matches("(19|20)\\d\\d-.*")) {
        return LocalDate.parse(text);
      }
    } catch (DateTimeParseException e) {
      // Refused below.
    }
    throw Refusal.invalid(field, "console.bad_day");
  }

  /** Whether the form was just refused because someone else had saved first. */
  public static boolean wasOvertaken(Visit v) {
    return v.problems().stream().anyMatch(p -> p.message().key().equals(Fingerprint.OVERTAKEN));
  }

  /** The same, for one of several forms on a page. */
  public static boolean wasOvertaken(Visit v, String form) {
    return wasSent(v, form) && wasOvertaken(v);
  }

  /**
   * The value of {@link #BEGAN_FROM}. A refused form keeps its own, unless it now shows what the
   * other person saved: saving again is then a decision.
   */
  public static String beganFrom(Visit v, String form, Object stored, Map<String, String> fields) {
    String current = Fingerprint.of(stored, fields);
    return wasSent(v, form) && !wasOvertaken(v) ? v.value(BEGAN_FROM, current) : current;
  }

  private static boolean wasSent(Visit v, String form) {
    return v.form().text(WHICH_FORM).equals(form);
  }
}
