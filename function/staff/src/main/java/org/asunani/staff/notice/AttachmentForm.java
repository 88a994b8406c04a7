package org.asunani.staff.notice;

import java.util.ArrayList;
import java.util.List;
import org.asunani.staff.base.input.FileText;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.console.Form;
import org.asunani.staff.files.attachment.AttachmentFile;
import org.asunani.staff.notice.Attachments.Answer;

/** The part of a notice's form that is about its original. */
public record AttachmentForm(Form form) {
  private static final int NAME_CHARS = 80;

  /** A notice that was a correction already is not asked again about the one that it corrects. */
  Attachments read(boolean correctsAnew) {
    if (!form.files("file").isEmpty() && !form.checked("fit")) {
      throw Refusal.invalid("fit", "attachment.unconfirmed");
    }
    Attachments.requireFits(form.files("file").size(), 0);
    List<AttachmentFile> added = new ArrayList<>();
    Refusal.checkEach(form.files("file"), file -> added.add(checked(file)));
    Answer corrected = correctsAnew ? answer("corrected_holds") : Answer.KEEP;
    return new Attachments(added, form.texts("unwanted"), answer("holds"), corrected);
  }

  private Answer answer(String field) {
    return form.text(field).isEmpty()
        ? Answer.NOT_GIVEN
        : form.choice(field, "attachment.title", Answer.class);
  }

  private static AttachmentFile checked(Form.Upload file) {
    return AttachmentFile.read(FileText.shorten(file.name(), NAME_CHARS), file.bytes());
  }

  /**
   * A browser cannot be given its chosen files back, so a refused form carries them, scaled down.
   * Nothing is stored meanwhile. One that cannot go along has no bytes here, and the page says so.
   */
  public List<Form.Upload> carried() {
    List<Form.Upload> carried = new ArrayList<>();
    long bytes = 0;
    for (Form.Upload file : form.files("file")) {
      try {
        Attachments.requireFits(carried.size() + 1, bytes);
        byte[] small = checked(file).bytes();
        Attachments.requireFits(carried.size() + 1, bytes + small.length);
        bytes += small.length;
        carried.add(new Form.Upload(file.name(), small));
      } catch (Refusal refusal) {
        carried.add(new Form.Upload(file.name(), new byte[0]));
      }
    }
    return carried;
  }
}
