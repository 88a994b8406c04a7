package org.asunani.life;

import java.time.Instant;
import java.time.LocalDate;
import java.util.StringJoiner;
import org.asunani.notice.Notice;
import org.asunani.notice.NoticeContent;

/** A teacher's form, while it is filled in. What is left empty is null. */
final class Draft {
  final String key;
  String title;
  String text;

  /** As in a {@link Row}. */
  String audience = "";

  LocalDate day;
  Instant from;
  LocalDate until;
  String corrects;

  /** The first day of the year whose class it is for. */
  LocalDate year;

  Draft(String key) {
    this.key = key;
  }

  Draft(String key, Notice like) {
    this.key = key;
    title = like.title();
    text = like.body();
    if (like.className() != null || like.yearGroup() != null) {
      audience = like.className() != null ? like.className() : like.yearGroup();
    }
    day = like.firstDay();
    from = like.shownFrom();
    until = like.shownUntil();
    corrects = like.corrects();
    year = like.schoolYear();
  }

  Row row() {
    return new Row(key, title, text, audience, day);
  }

  Notice notice() {
    boolean forClass = audience.contains("-");
    return new Notice(
        key,
        new NoticeContent(
            title,
            text,
            forClass ? audience : null,
            forClass || audience.isEmpty() ? null : audience,
            day,
            day,
            null,
            until,
            audience.isEmpty() ? null : year),
        from,
        /* pinned= */ false,
        corrects,
        /* overtaken= */ false);
  }

  @Override
  public String toString() {
    return new StringJoiner("")
        .add(row().toString())
        .add(from == null ? "" : " from " + from)
        .add(until == null ? "" : " until " + until)
        .add(corrects == null ? "" : " corrects " + corrects)
        .add(audience.isEmpty() ? "" : " for the year from " + year)
        .toString();
  }
}
