package org.asunani.staff.console;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.function.Predicate;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.write.Role;

/**
 * How a file is applied: it is uploaded, previewed and then confirmed. The preview carries the file
 * to the form that confirms it, so nothing is stored until then, and any instance can take the next
 * step.
 *
 * @param form asks for the file, and is shown again if that is refused
 * @param preview changes nothing
 * @param previewsAgain whether a refused confirmation shows the preview afresh, and not the form
 */
public record PreviewFlow(
    Route.Handler form,
    Route.Handler preview,
    Route.Handler confirm,
    Predicate<Visit> previewsAgain) {
  /**
   * The hidden field in which a preview carries the file: see form/confirm.jte. A page may put its
   * own packed form of the file there, as the roster's does, and then does not call {@link #file}
   * on it.
   */
  public static final String CARRIED = "content";

  /**
   * Gives the page's other routes, and two more: to post the file to the path, and to confirm it at
   * "/apply".
   */
  public List<Route> routes(String path, Role role, Route... others) {
    List<Route> routes = new ArrayList<>(List.of(others));
    routes.add(Route.upload(path, role, preview, form));
    routes.add(Route.upload(path + "/apply", role, confirm, this::refused));
    return routes;
  }

  /** For a preview with choices: one form previews again, or confirms by the named button. */
  public Route route(String path, Role role, String button) {
    return Route.upload(
        path,
        role,
        v -> v.form().has(button) ? confirm.handle(v) : preview.handle(v),
        v -> v.form().has(button) ? refused(v) : form.handle(v));
  }

  /** The file that was carried, or else the one that has just been uploaded. */
  public static byte[] file(Form form) {
    return form.has(CARRIED) ? carried(form) : form.requireFile("file").bytes();
  }

  public static byte[] carried(Form form) {
    try {
      return Base64.getDecoder().decode(form.text(CARRIED));
    } catch (IllegalArgumentException e) {
      throw Refusal.invalid("file", "console.choose_file");
    }
  }

  /** The value of {@link #CARRIED} for a file. */
  public static String carry(byte[] file) {
    return Base64.getEncoder().encodeToString(file);
  }

  private PageResponse refused(Visit v) throws IOException {
    if (previewsAgain.test(v)) {
      try {
        return preview.handle(v);
      } catch (Refusal again) {
        // The file can no longer be applied, and the page already says why.
      }
    }
    return form.handle(v);
  }
}
