package org.asunani.staff.files.notice;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Strings;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.hash.Hashing;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.asunani.notice.Notice;
import org.asunani.notice.NoticeContent;
import org.asunani.staff.base.input.FileBytes;
import org.asunani.staff.base.input.FileText;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.files.Draft;
import org.asunani.staff.files.ImportChoices;
import org.asunani.staff.files.attachment.AttachmentFile;
import org.asunani.staff.files.document.HtmlText;
import org.asunani.staff.files.ical.CalendarDrafts;
import org.asunani.staff.files.ical.CalendarRemarks;
import org.jspecify.annotations.Nullable;

/**
 * A table, a calendar or a document, read as notices. It knows nothing of the database, so all of
 * it runs before any transaction. Whatever cannot be read is refused with its line.
 */
public final class NoticeFile {
  /**
   * A notice whose class is still as the file spells it, and may be a year group or unknown.
   *
   * @param line where the file has it
   * @param keyed whether the file itself gives its key
   * @param hasUid whether its key comes of a calendar's UID, and so outlasts a change of its words
   */
  public record FileNotice(int line, Notice notice, boolean keyed, boolean hasUid) {

    /** For the school year that begins in this calendar year, unless its row names one. */
    public FileNotice forYear(int year) {
      LocalDate day = requireNonNullElse(notice.schoolYear(), NoticeExport.dayOfYearFrom(year));
      NoticeContent words =
          notice.content().withAudience(notice.className(), notice.yearGroup(), day);
      return new FileNotice(line, notice.with(words), keyed, hasUid);
    }
  }

  /** The message key of the refusal of a web page, such as a sign-in page. */
  public static final String WEB_PAGE = "document.web_page";

  /** The message key with which {@link #entries} refuses a sound file that holds no notices. */
  public static final String NOTHING = "import.nothing";

  private final ImportChoices choices;
  private final @Nullable NoticeTable table;
  private final Supplier<List<Message>> remarks;
  private final Function<ZonedDateTime, List<Draft>> reader;

  private NoticeFile(
      ImportChoices choices,
      @Nullable NoticeTable table,
      Supplier<List<Message>> remarks,
      Function<ZonedDateTime, List<Draft>> reader) {
    this.choices = choices;
    this.table = table;
    this.remarks = remarks;
    this.reader = reader;
  }

  /**
   * The content decides what kind of file it is, except that only a .txt file can be prose. The
   * name may give a title or a month.
   */
  public static NoticeFile open(String name, byte[] file, ImportChoices choices) {
    return open(name, file, choices, /* subscribed= */ false);
  }

  /** A subscription that is running goes on where an import would ask, and remarks on it. */
  public static NoticeFile open(
      String name, byte[] file, ImportChoices choices, boolean subscribed) {
    FileBytes.requireSize(file);
    if (HtmlText.isPage(file)) {
      throw Refusal.invalid("file", WEB_PAGE);
    }
    AttachmentFile.refuseIfPicture(file);
    if (CalendarDrafts.isCalendar(file)) {
      var remarks = new CalendarRemarks();
      return new NoticeFile(
          choices, null, remarks::messages, now -> new CalendarDrafts(file, now, remarks).drafts());
    }
    DocumentDrafts text = DocumentDrafts.read(name, file, choices).orElse(null);
    if (text != null) {
      return new NoticeFile(choices, null, text.document()::remarks, now -> text.drafts());
    }
    var rows = new TableDrafts(file, choices, new Questions(subscribed));
    return new NoticeFile(
        choices, rows.layout, rows::remarks, now -> rows.drafts(name, now.toLocalDate()));
  }

  /** Present where there are columns to choose. */
  public Optional<NoticeTable> table() {
    return Optional.ofNullable(table);
  }

  /** What of the file is left out. It is complete once {@link #entries} has run. */
  public List<Message> remarks() {
    return remarks.get();
  }

  /** At least one, each with a key of its own. {@code now} is in the school's time zone. */
  public List<FileNotice> entries(ZonedDateTime now) {
    List<Draft> drafts = reader.apply(now);
    if (choices.mergeDays()) {
      drafts = DayMerger.merge(drafts, choices.heading());
    }
    if (drafts.isEmpty()) {
      throw Refusal.invalid("file", NOTHING);
    }
    List<FileNotice> entries = new ArrayList<>();
    Map<String, Integer> lineOfKey = new HashMap<>();
    Set<Notice> distinct = new HashSet<>();
    Multiset<String> namesakes = HashMultiset.create();
    for (Draft draft : drafts) {
      String key = draft.notice().key();
      boolean keyed = !key.isEmpty();
      if (!keyed) {
        if (!distinct.add(notice("", draft))) {
          continue;
        }
        key = derivedKey(draft);
        int earlier = namesakes.add(key, 1);
        key += earlier == 0 ? "" : "-" + (earlier + 1);
      }
      Integer firstLine = lineOfKey.putIfAbsent(key, draft.line());
      if (firstLine != null) {
        throw Refusal.invalid("file", "import.repeated_key", draft.line(), key, firstLine);
      }
      entries.add(checked(new FileNotice(draft.line(), notice(key, draft), keyed, draft.hasUid())));
    }
    NoticeExport.requireOriginals(entries);
    return entries;
  }

  /**
   * Depends only on the notice, so that importing a file twice does not double it. It is stored.
   */
  private String derivedKey(Draft draft) {
    String identity =
        String.join("\n", FileText.plain(audience(draft)), choices.heading(), draft.identity());
    return "file-" + Hashing.sha256().hashString(identity, UTF_8).toString().substring(0, 16);
  }

  private String audience(Draft draft) {
    return draft.audience().isEmpty() ? choices.audience() : draft.audience();
  }

  private Notice notice(String key, Draft draft) {
    String heading = choices.heading();
    Notice it = draft.notice();
    String title = it.title().startsWith(heading) ? it.title() : heading + ": " + it.title();
    String className = it.yearGroup() != null ? null : Strings.emptyToNull(audience(draft));
    NoticeContent words =
        it.content()
            .withText(title, it.body())
            .withAudience(className, it.yearGroup(), it.schoolYear());
    return new Notice(key, words, it.shownFrom(), it.pinned(), it.corrects(), it.overtaken());
  }

  private static FileNotice checked(FileNotice entry) {
    Notice notice = entry.notice();
    requireLength(entry, "import.key_too_long", notice.key(), Notice.MAX_KEY_CHARS);
    requireLength(entry, "import.title_too_long", notice.title(), Notice.MAX_TITLE_CHARS);
    requireLength(entry, "import.body_too_long", notice.body(), Notice.MAX_BODY_CHARS);
    if (notice.lastDay() != null && notice.lastDay().isBefore(notice.firstDay())) {
      throw Refusal.invalid("file", "import.ends_before_start", entry.line());
    }
    return entry;
  }

  private static void requireLength(FileNotice entry, String refusal, String text, int maxChars) {
    if (text.codePointCount(0, text.length()) > maxChars) {
      throw Refusal.invalid("file", refusal, entry.line(), maxChars);
    }
  }
}
