package org.asunani.staff.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.asunani.staff.SchoolPagesBase;
import org.asunani.testing.ConsoleUser.Response;
import org.asunani.testing.PageForm;
import org.junit.jupiter.api.Test;

/** The steps that all files share, here with a timetable's. */
class PreviewFlowTest extends SchoolPagesBase {
  private static final byte[] FILE = "class,day,period,lesson\n1-A,Mon,1,Maths\n".getBytes(UTF_8);

  @Test
  void nothingIsStoredUntilThePreviewIsConfirmed() {
    PageForm confirm = preview();
    assertThat(rows("lessons", "timetable_day")).isEmpty();

    confirm.send().succeeded();

    assertThat(rows("lessons", "timetable_day")).containsExactly("Maths");
  }

  @Test
  void aStaleConfirmationIsShownThePreviewAfresh() {
    Response refused = preview().send(StaleForm.BEGAN_FROM, "0");

    assertThat(refused.refusal()).isEqualTo("CONFLICT");
    PageForm.in(teacher, refused.body(), PreviewFlow.CARRIED).send().succeeded();
  }

  @Test
  void aCarriedFileThatCannotBeReadLeadsBackToTheForm() {
    Response refused = preview().send(PreviewFlow.CARRIED, "not base 64");

    assertThat(refused.refusal()).isEqualTo("INVALID");
    assertThat(refused.body()).contains("type=\"file\"");
  }

  private PageForm preview() {
    String preview = teacher.upload(page("timetable/import"), "week.csv", FILE).succeeded();
    return PageForm.in(teacher, preview, PreviewFlow.CARRIED);
  }
}
