package org.asunani.staff.notice;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.asunani.dates.Mention;
import org.asunani.dates.Mention.Word;
import org.asunani.dates.Mention.Written;
import org.asunani.dates.Mentions;
import org.asunani.db.Tx;
import org.asunani.notice.Notice;
import org.asunani.notice.NoticeContent;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.write.Change;
import org.asunani.staff.base.write.Write;
import org.asunani.text.Folding;

/** The notice that is made of the prose around a week's plan. */
public final class PlanNotice {
  private static final int MAX_HEADLINE_CHARS = 60;

  private PlanNotice() {}

  /** A newsletter's first line is its name. */
  public static NoticeContent words(String prose, String otherTitle) {
    String[] lines = prose.strip().split("\n", 2);
    boolean headed =
        lines.length == 2 && lines[0].length() <= MAX_HEADLINE_CHARS && !lines[0].endsWith("。");
    return headed
        ? NoticeContent.of(lines[0].strip(), lines[1].strip())
        : NoticeContent.of(otherTitle, prose.strip());
  }

  /**
   * It is about no day, so that it does not stand on each day's card. It is shown until the plan is
   * over, and so is every day that it names.
   *
   * @param dates the plan's, in order
   */
  public static Notice of(
      NoticeContent words, String className, List<LocalDate> dates, School school, Instant now) {
    LocalDate last = dates.get(dates.size() - 1);
    LocalDate until =
        Mentions.in(Folding.fold(words.text())).stream()
            .flatMap(mention -> lastDays(mention, dates.get(0), school.today(now)))
            .filter(last::isBefore)
            .max(Comparator.naturalOrder())
            .orElse(last);
    NoticeContent content =
        words.until(until).withAudience(className, null, school.yearFor(last, now).firstDay());
    return new Notice(
        UUID.randomUUID().toString(),
        content,
        now,
        /* pinned= */ false,
        null,
        /* overtaken= */ false);
  }

  /** Where in doubt it is late, since an early day would hide the notice while it still matters. */
  private static Stream<LocalDate> lastDays(Mention mention, LocalDate near, LocalDate today) {
    if (mention instanceof Written date && date.day() == 0) {
      return Written.of(date.year(), date.month(), 1, 0, 0).readingsNear(near).stream()
          .limit(1)
          .map(first -> YearMonth.from(first).atEndOfMonth());
    } else if (mention instanceof Written date) {
      return date.readingsNear(near).stream().limit(1);
    }
    var word = (Word) mention;
    return switch (word.kind()) {
      case MONTH, MONTH_END ->
          Stream.of(YearMonth.from(near).plusMonths(word.value()).atEndOfMonth());
      case WEEK -> Stream.of(today.plusWeeks(word.value()).with(DayOfWeek.SUNDAY));
      default -> Stream.empty();
    };
  }

  /** Those of these that are not withdrawn. */
  public static List<Notice> stillPublished(
      Tx tx, SchoolId school, Instant now, List<String> keys) {
    return new NoticeStore(tx, school, now)
        .loadKeys(keys).stream().filter(StoredNotice::isActive).map(StoredNotice::notice).toList();
  }

  /** The same write, which also publishes the notice in the place of earlier ones. */
  public static <T> Write<T> publishedWith(Write<T> write, Notice notice, List<String> replaced) {
    return write.around(
        change -> {
          exchange(change, replaced, List.of());
          change.include(Notices.publish(change.school().id(), notice));
          return write.work().apply(change);
        });
  }

  /** As a part of another write. A key whose notice is already so, or is erased, is passed over. */
  public static void exchange(Change change, List<String> withdrawn, List<String> restored) {
    SchoolId school = change.school().id();
    var store = new NoticeStore(change.tx(), school, change.now());
    withdrawn.forEach(key -> BulkAction.WITHDRAW.applyTo(store, key));
    restored.forEach(key -> BulkAction.RESTORE.applyTo(store, key));
    store.save();
    change.auditAs("notice.withdrawn", withdrawn, key -> school, key -> key);
    change.auditAs("notice.restored", restored, key -> school, key -> key);
  }
}
