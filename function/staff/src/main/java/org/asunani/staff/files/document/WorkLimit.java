package org.asunani.staff.files.document;

import org.asunani.staff.base.input.Refusal;

/** The work that one PDF may still cause. A small file can repeat a part of itself without end. */
final class WorkLimit {
  private long comparisonsLeft = 300_000_000;
  private int stepsLeft = 2_000_000;

  /** A letter or a drawing step. */
  void step() {
    if (--stepsLeft < 0) {
      throw exceeded();
    }
  }

  /** Called before positions are compared with one another. */
  void compare(long times) {
    comparisonsLeft -= times;
    if (comparisonsLeft < 0) {
      throw exceeded();
    }
  }

  static Refusal exceeded() {
    return Refusal.of(Refusal.Code.TOO_LARGE, "import.pdf_too_long", PdfText.MAX_PAGES);
  }
}
