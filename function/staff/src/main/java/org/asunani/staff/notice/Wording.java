package org.asunani.staff.notice;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.stream.Stream;
import org.asunani.notice.Notice;
import org.asunani.staff.school.Audience;
import org.asunani.staff.shared.input.Fingerprint;
import org.jspecify.annotations.Nullable;

/**
 * The part of a notice that a source can say. A pin, for one, is set only in the console.
 *
 * @param schoolYear for a class or year group: a day of the year that it is for. A stored notice
 *     has that year's first day. A source's row may have none, and then its own day tells
 */
public record Wording(
    String title,
    String body,
    @Nullable String className,
    @Nullable String yearGroup,
    @Nullable LocalDate firstDay,
    @Nullable LocalDate lastDay,
    @Nullable LocalDate shownUntil,
    @Nullable LocalDate schoolYear) {

  public static Wording of(Notice notice) {
    return new Wording(
        notice.title(),
        notice.body(),
        notice.className(),
        notice.yearGroup(),
        notice.firstDay(),
        notice.lastDay(),
        notice.shownUntil(),
        notice.schoolYear());
  }

  /** A notice that has nothing but these words. */
  public Notice notice(String key) {
    return StoredNotice.of(key, this).notice();
  }

  public Audience audience() {
    return new Audience(className, yearGroup);
  }

  /** What is for the whole school is of no year. */
  public Wording forWhom(Audience whom, @Nullable LocalDate year) {
    LocalDate kept = whom.isEveryone() ? null : year;
    return new Wording(
        title, body, whom.className(), whom.yearGroup(), firstDay, lastDay, shownUntil, kept);
  }

  public Wording inYear(@Nullable LocalDate year) {
    return forWhom(audience(), year);
  }

  Wording until(@Nullable LocalDate day) {
    return new Wording(title, body, className, yearGroup, firstDay, lastDay, day, schoolYear);
  }

  /** The other's text and days, for the same students and as long as this. */
  Wording telling(Wording other) {
    return other.forWhom(audience(), schoolYear).until(shownUntil);
  }

  /** Whether the two have the same text and days. */
  boolean tellsSame(Wording other) {
    return equals(telling(other));
  }

  /** Of its text and days. */
  String fingerprint() {
    return Fingerprint.of(Arrays.asList(title, body, firstDay, lastDay));
  }

  public String text() {
    return title + "\n" + body;
  }

  /** Whether its days, or the time for which it is shown, are over. */
  public boolean isOver(LocalDate today) {
    return Stream.of(lastDay, shownUntil).anyMatch(day -> day != null && day.isBefore(today));
  }

  /** What outlives erasing: enough to know its row again, and no words. */
  public Wording trace() {
    String hash = Hashing.sha256().hashString(title, UTF_8).toString();
    return new Wording(hash, "", className, yearGroup, firstDay, null, null, schoolYear);
  }
}
