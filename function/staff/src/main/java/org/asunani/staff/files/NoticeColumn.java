package org.asunani.staff.files;

import java.util.Locale;
import java.util.stream.Stream;
import org.asunani.staff.files.table.HeaderNames;

/** What a column of a table of notices can hold, and the headers by which it is known. */
public enum NoticeColumn {
  TITLE(
      "title",
      "subject",
      "headline",
      "タイトル",
      "件名",
      "題名",
      "表題",
      "見出し",
      "行事名",
      "行事",
      "献立名",
      "献立",
      "イベント名",
      "行事予定",
      "学校行事",
      "主な行事",
      "event"),
  BODY("body", "text", "description", "details", "content", "message", "本文", "内容", "詳細", "説明"),
  CLASS("class", "class name", "クラス", "クラス名", "学級", "組", "対象クラス", "対象"),
  /** Some tables give 1-A as 1 and A. */
  YEAR_GROUP("year group", "grade", "学年"),
  DATE("date", "start date", "日付", "日にち", "年月日", "月日", "日時", "実施日", "期日", "開始日", "開始日付"),
  END("end date", "last day", "終了日", "終了日付"),
  /** In place of {@link #END}: calendars end an event with the first day that is not in it. */
  DAY_AFTER("day after"),
  DUE(
      "due",
      "due date",
      "due by",
      "deadline",
      "提出期限",
      "提出締切",
      "提出日",
      "締切",
      "締切日",
      "締め切り",
      "締切り",
      "〆切",
      "期限"),
  UNTIL("until", "show until", "shown until", "掲載期限", "表示期限", "掲載終了日", "公開終了日"),
  /** Not "id" or "No.": those number the rows, so each new file would replace the last one's. */
  KEY("key", "キー");

  /** The headers of all of them. */
  public static final HeaderNames ANY =
      HeaderNames.union(Stream.of(values()).map(NoticeColumn::headers));

  private final HeaderNames headers;

  NoticeColumn(String... headers) {
    this.headers = HeaderNames.of(headers);
  }

  public HeaderNames headers() {
    return headers;
  }

  public boolean isHeader(String cell) {
    return headers.matches(cell);
  }

  /** Its name in forms and options. */
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }
}
