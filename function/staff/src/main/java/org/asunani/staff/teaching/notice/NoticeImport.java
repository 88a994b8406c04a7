package org.asunani.staff.teaching.notice;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.asunani.db.Tx;
import org.asunani.notice.Notice;
import org.asunani.school.SchoolId;
import org.asunani.staff.school.School;
import org.asunani.staff.teaching.importing.NoticeFile.Entry;
import org.asunani.staff.text.Message;
import org.asunani.staff.write.Refusal;
import org.asunani.staff.write.Role;
import org.asunani.staff.write.Write;

/** What a file's notices do to a school's: all of them, or none. */
public record NoticeImport(List<Item> items) {
  /** What happens to one notice. */
  public enum Effect {
    NEW,
    REPLACED,
    /** It had been withdrawn, and is shown again. */
    RESTORED,
    UNCHANGED
  }

  public record Item(int line, Notice notice, Effect effect) {}

  /** Makes every check that {@link #of} does, and changes nothing. */
  public static NoticeImport preview(Tx tx, School school, Instant now, List<Entry> entries) {
    var audiences = new Audiences(tx, school.id());
    Map<String, StoredNotice> stored =
        StoredNotice.byKey(
            tx, school.id(), entries.stream().map(entry -> entry.notice().key()).toList());
    List<Item> items = new ArrayList<>();
    for (Entry entry : entries) {
      Notice notice =
          audiences.resolve(entry.notice()).orElseThrow(() -> unknownClass(entry, audiences));
      StoredNotice old = stored.get(notice.key());
      items.add(
          old == null ? new Item(entry.line(), notice, Effect.NEW) : replacing(old, entry, notice));
    }
    NoticeRoom.require(tx, school, now, items.stream().map(Item::notice).toList());
    return new NoticeImport(items);
  }

  public static Write<NoticeImport> of(SchoolId school, List<Entry> entries) {
    return Write.inSchool(
        Role.TEACHER,
        school,
        "import.imported",
        change -> {
          NoticeImport done = preview(change.tx(), change.school(), change.now(), entries);
          Notices.store(
              change,
              done.items().stream()
                  .filter(item -> item.effect() != Effect.UNCHANGED)
                  .map(Item::notice)
                  .toList());
          change.audit(done.outcome().toString());
          return done;
        });
  }

  public Message outcome() {
    Message counts =
        Message.of(
            "import.outcome", count(Effect.NEW), count(Effect.REPLACED), count(Effect.UNCHANGED));
    long restored = count(Effect.RESTORED);
    return restored == 0 ? counts : Message.of("import.outcome_restored", counts, restored);
  }

  private long count(Effect effect) {
    return items.stream().filter(item -> item.effect() == effect).count();
  }

  /** What a file cannot say, such as a pin, stays as it was set in the console. */
  private static Item replacing(StoredNotice old, Entry entry, Notice notice) {
    var merged =
        new Notice(
            notice.key(),
            notice.title(),
            notice.body(),
            notice.className(),
            notice.yearGroup(),
            notice.firstDay(),
            notice.lastDay(),
            old.notice().shownFrom(),
            notice.shownUntil(),
            old.notice().pinned(),
            old.notice().corrects());
    Effect effect = merged.equals(old.notice()) ? Effect.UNCHANGED : Effect.REPLACED;
    return new Item(entry.line(), merged, old.withdrawn() ? Effect.RESTORED : effect);
  }

  private static Refusal unknownClass(Entry entry, Audiences audiences) {
    List<String> known = audiences.classNames();
    return Refusal.invalid(
        "file",
        "import.unknown_class",
        entry.line(),
        String.valueOf(entry.notice().className()),
        known.isEmpty() ? "-" : String.join(", ", known));
  }
}
