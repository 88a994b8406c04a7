package org.asunani.staff.calendar.timetable.file;

import com.google.common.base.CharMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.asunani.staff.calendar.timetable.Timetables;

/** A part of a cell that says itself what it is, as 【持】タブレット does in a row headed 連絡. */
record TaggedText(DayField field, String label, String text) {
  static final List<DayField> FIELDS =
      List.of(DayField.BRING, DayField.DUE, DayField.ENDS, DayField.HOMEWORK);

  /** Those that a plan's own key may explain. */
  static final String MARKS = "★☆◎●◆◇■▲△♪*＊";

  private static final Pattern TAG =
      Pattern.compile(
          "(?U)[・●○◆◇■□★☆※]?(?:[【〈《＜<(（\\[]\\p{L}{1,8}[】〉》＞>)）\\]]|(?<![\\p{L}\\d])(?:\\p{L}{1,8}|(?i:hand in))[:：]|^下校(?= ?\\d)|(?<= )due$)|[%s]"
              .formatted(MARKS));

  /** Other words are the teacher's own, though they name a field, as in 弁当（持参不要）. */
  private static final Pattern TAG_WORD =
      Pattern.compile(
          "(?i)[持も提宿]|[持も]ち?(?:物|もの)|持参物?|[持も]って(?:く|来)る(?:もの|物)|準備物|用意|(?:準備|用意)する(?:もの|物)|提出(?:物|期限|日)?|ていしゅつ|[出だ]す(?:もの|物)|締め?切り?|(?:一斉)?下校(?:時[刻間])?|げこう"
              + "|宿題|しゅくだい|家庭学習|連絡|れんらく|bring|due|deadline|hand in|homework|reminder|dismissal|pickup");

  private static final CharMatcher BEFORE =
      CharMatcher.whitespace().or(CharMatcher.anyOf(":：、□☐・"));
  private static final CharMatcher AFTER = CharMatcher.whitespace().or(CharMatcher.anyOf("、,/／"));

  /**
   * A tag holds to the end of its line or, alone on a line, until the next. What has none is of the
   * row's own field.
   */
  static List<TaggedText> in(
      SheetCell cell, DayField ofRow, String rowLabel, Map<String, DayField> marks) {
    List<TaggedText> parts = new ArrayList<>();
    var standing = new TaggedText(ofRow, rowLabel, "");
    if (cell.text().length() > FIELDS.size() * Timetables.MAX_CHARS) {
      // However it were divided, it would be refused as too long.
      return List.of(new TaggedText(ofRow, rowLabel, cell.text()));
    }
    for (String line : cell.text().lines().toList()) {
      TaggedText open = standing;
      int from = 0;
      for (Matcher tag = TAG.matcher(line); tag.find(); ) {
        String word = tag.group().replaceAll("[^\\p{L} ]", "");
        DayField field =
            DayField.of(cell.withText(word))
                .filter(it -> TAG_WORD.matcher(word).matches())
                .filter(it -> it != DayField.ENDS || cell.text().matches("(?sU).*\\d.*"))
                .orElse(marks.get(tag.group()));
        if (field == null) {
          continue;
        }
        // Of the fields that a letter or a mark can stand for, only homework shows its label.
        var tagged = new TaggedText(field, word.length() < 2 ? "宿題" : word, "");
        // In ノート（提出）, the tag follows its item.
        boolean follows =
            tag.start() > from && line.substring(tag.end()).matches("(?U)\\s*(?:[、,・].*)?");
        int item = follows ? Math.max(from, line.lastIndexOf('、', tag.start()) + 1) : tag.start();
        open.addTo(parts, line.substring(from, item));
        tagged.addTo(parts, line.substring(item, tag.start()));
        open = follows ? open : tagged;
        standing = tag.group().equals(line) ? tagged : standing;
        from = tag.end();
      }
      open.addTo(parts, line.substring(from));
    }
    return parts;
  }

  /** Lines of one field stay one text. */
  private void addTo(List<TaggedText> parts, String words) {
    String text = AFTER.trimTrailingFrom(BEFORE.trimLeadingFrom(words));
    int last = parts.size() - 1;
    if (!text.isEmpty() && last >= 0 && parts.get(last).field == field) {
      parts.set(
          last, new TaggedText(field, parts.get(last).label, parts.get(last).text + "\n" + text));
    } else if (!text.isEmpty()) {
      parts.add(new TaggedText(field, label, text));
    }
  }
}
