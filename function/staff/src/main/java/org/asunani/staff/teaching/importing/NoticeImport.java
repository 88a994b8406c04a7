package org.asunani.staff.teaching.importing;

import com.google.common.collect.Iterables;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.asunani.db.Tx;
import org.asunani.notice.Notice;
import org.asunani.school.SchoolId;
import org.asunani.staff.shared.input.Refusal;
import org.asunani.staff.shared.school.School;
import org.asunani.staff.shared.text.Message;
import org.asunani.staff.shared.write.Role;
import org.asunani.staff.shared.write.Write;
import org.asunani.staff.teaching.importing.NoticeFile.Entry;
import org.asunani.staff.teaching.notice.Audiences;
import org.asunani.staff.teaching.notice.NoticeRoom;
import org.asunani.staff.teaching.notice.Notices;
import org.asunani.staff.teaching.notice.PersonalDetails;
import org.asunani.staff.teaching.notice.StoredNotice;

/** What a file's notices do to a school's: all of them, or none. */
public record NoticeImport(List<Item> items) {
  private static final int LINES_NAMED = 20;

  /** The rules are made for short questions, and would take many seconds over the largest file. */
  private static final int MAX_CHARS_CHECKED = 300_000;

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

  /**
   * Names the first lines of a file that have personal details, and the line at which checking
   * stopped.
   */
  public static List<Message> warnings(PersonalDetails details, List<Entry> entries) {
    List<Message> warnings = new ArrayList<>();
    List<String> lines = new ArrayList<>();
    int checked = 0;
    for (Entry entry : entries) {
      checked += entry.notice().title().length() + entry.notice().body().length();
      if (checked > MAX_CHARS_CHECKED) {
        warnings.add(Message.of("import.unchecked", entry.line()));
        break;
      }
      if (!details.in(entry.notice()).isEmpty()) {
        lines.add(String.valueOf(entry.line()));
      }
    }
    if (!lines.isEmpty()) {
      String named = String.join(", ", Iterables.limit(lines, LINES_NAMED));
      warnings.add(
          0, Message.of("import.personal", lines.size() > LINES_NAMED ? named + ", …" : named));
    }
    return warnings;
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
