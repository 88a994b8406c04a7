package org.asunani.staff.notice;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.asunani.db.Row;
import org.asunani.notice.Notice;
import org.asunani.staff.base.tenant.School;
import org.asunani.text.Folding;
import org.jspecify.annotations.Nullable;

/**
 * Which of a school's notices a teacher asks for. An empty part lets all through.
 *
 * @param live those that are, or else those that have ended or were withdrawn
 * @param words all of which must occur, in any case or width
 * @param audience {@link #WHOLE_SCHOOL}, or a value of {@link Audience#value}
 * @param source {@link #BY_HAND}, or a source's id
 */
public record NoticeFilter(
    boolean live,
    String words,
    @Nullable YearMonth month,
    @Nullable LocalDate day,
    @Nullable LocalDate last,
    String audience,
    String source) {

  static final String WHOLE_SCHOOL = "school";
  static final String BY_HAND = "hand";
  static final NoticeFilter ALL_LIVE = new NoticeFilter(true, "", null, null, null, "", "");

  /** A notice about no particular day is filed under the day when it appeared or was last saved. */
  private static final String FILED =
      """
      FROM notice LEFT JOIN source_notice USING (school_id, key),
        LATERAL (SELECT (coalesce(shown_from, updated_at) AT TIME ZONE ?)::date) own (day)
      WHERE school_id = ? AND (%s) = ?
      """
          .formatted(Notice.LIVE);

  /** Names and values in turn, for the query of the list's address. */
  public Object[] query(Object... more) {
    List<Object> all = new ArrayList<>();
    Collections.addAll(all, "past", live ? "" : "yes", "q", words, "for", audience);
    Collections.addAll(all, "source", source, "month", Objects.toString(month, ""));
    Collections.addAll(all, "day", Objects.toString(day, ""), "last", Objects.toString(last, ""));
    Collections.addAll(all, more);
    return all.toArray();
  }

  public NoticeFilter among(boolean liveOnes) {
    return new NoticeFilter(liveOnes, words, month, day, last, audience, source);
  }

  /** Whether it asks for more than words. */
  public boolean narrows() {
    return byDays() || !audience.isEmpty() || !source.isEmpty();
  }

  boolean byDays() {
    return month != null || day != null || last != null;
  }

  /** In the order of their days if it names any, and otherwise last changed first. */
  List<StoredNotice> page(NoticeStore store, int offset, int limit) {
    String order =
        byDays()
            ? "coalesce(first_day, due, own.day), key"
            : "pinned DESC, greatest(updated_at, withdrawn_at) DESC, first_day DESC NULLS LAST, key";
    String rest = " ORDER BY " + order + " OFFSET " + offset + " LIMIT " + limit;
    return select(store, "*", rest, StoredNotice::read);
  }

  long count(NoticeStore store) {
    return select(store, "count(*)", "", row -> row.number("count")).get(0);
  }

  List<String> keys(NoticeStore store) {
    return select(store, "key", "", row -> row.text("key"));
  }

  /** The months in which any of the notices that it lets through begins or ends. */
  List<YearMonth> months(NoticeStore store) {
    String months =
        """
        DISTINCT unnest(ARRAY[to_char(coalesce(least(first_day, due), own.day), 'YYYY-MM'),
                              to_char(coalesce(greatest(last_day, due), own.day), 'YYYY-MM')]) AS month
        """;
    return select(store, months, " ORDER BY 1", row -> YearMonth.parse(row.text("month")));
  }

  private <T> List<T> select(
      NoticeStore store, String columns, String rest, Function<Row, T> mapper) {
    School school = store.school();
    var sql = new StringBuilder("SELECT " + columns + " " + FILED);
    List<Object> values =
        new ArrayList<>(List.of(school.zone().getId(), school.id(), store.today(), live));
    for (Condition condition : conditions()) {
      sql.append(" AND ").append(condition.sql());
      values.add(condition.value());
    }
    return store.tx().list(sql + rest, mapper, values.toArray());
  }

  private record Condition(String sql, Object value) {}

  private List<Condition> conditions() {
    String notOverBy = "coalesce(greatest(last_day, due), own.day) >= ?";
    String begunBy = "coalesce(least(first_day, due), own.day) <= ?";
    List<Condition> all = new ArrayList<>();
    if (month != null) {
      all.add(new Condition(notOverBy, month.atDay(1)));
      all.add(new Condition(begunBy, month.atEndOfMonth()));
    }
    if (day != null) {
      all.add(new Condition(notOverBy, day));
    }
    LocalDate end = last != null ? last : day;
    if (end != null) {
      all.add(new Condition(begunBy, end));
    }
    if (!audience.isEmpty()) {
      all.add(
          new Condition(
              "coalesce('class:' || class_name, 'year:' || year_group, '') = ?",
              audience.equals(WHOLE_SCHOOL) ? "" : audience));
    }
    if (!source.isEmpty()) {
      all.add(
          new Condition("coalesce(source_id::text, '') = ?", source.equals(BY_HAND) ? "" : source));
    }
    if (!words.isEmpty()) {
      all.add(
          new Condition(
              """
              lower(normalize(title || ' ' || body, NFKC))
                LIKE ALL (ARRAY(SELECT lower(pattern) FROM unnest(?::text[]) pattern))
              """,
              patterns()));
    }
    return all;
  }

  private String[] patterns() {
    return Splitter.on(CharMatcher.whitespace())
        .omitEmptyStrings()
        .splitToStream(Folding.evenWidth(words))
        .map(word -> "%" + word.replaceAll("[%_\\\\]", "\\\\$0") + "%")
        .toArray(String[]::new);
  }
}
