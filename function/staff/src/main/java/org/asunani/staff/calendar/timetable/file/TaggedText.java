package org.asunani.staff.calendar.timetable.file;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A part of a cell that says itself what it is, as 【持】タブレット does in a row headed 連絡. */
record TaggedText(DayField field, String label, String text) {
  private static final List<DayField> TAGGED =
      List.of(DayField.BRING, DayField.DUE, DayField.ENDS, DayField.HOMEWORK);
  private static final Pattern TAG =
      Pattern.compile(
          "(?U)[・●○◆◇■□★☆※]?(?:[【〈《＜<(（\\[](\\p{L}{1,8})[】〉》＞>)）\\]]|(?<![\\p{L}\\d])(\\p{L}{1,8}|(?i:hand in))[:：]|(?m:^)(下校))");

  /** The text before the first tag is of the row's own field. Empty parts are left out. */
  static List<TaggedText> in(SheetCell cell, DayField ofRow, String rowLabel) {
    List<TaggedText> parts = new ArrayList<>();
    String text = cell.text();
    var open = new TaggedText(ofRow, rowLabel, "");
    int from = 0;
    for (Matcher tag = TAG.matcher(text); tag.find(); ) {
      String word =
          Objects.requireNonNullElse(tag.group(1), Objects.requireNonNullElse(tag.group(2), "下校"));
      DayField field = DayField.of(cell.withText(word)).filter(TAGGED::contains).orElse(null);
      // In ノート（提出）, the tag follows its item.
      boolean leads =
          !text.substring(tag.end()).matches("(?s)[ 　]*(?:[、,・\\n].*)?")
              || tag.start() == 0
              || text.charAt(tag.start() - 1) == '\n';
      if (field != null && leads) {
        parts.add(open.with(text.substring(from, tag.start())));
        open = new TaggedText(field, word.equals("宿") ? "宿題" : word, "");
        from = tag.end();
      }
    }
    parts.add(open.with(text.substring(from)));
    return parts.stream().filter(part -> !part.text().isEmpty()).toList();
  }

  private TaggedText with(String words) {
    return new TaggedText(field, label, words.replaceAll("(?U)^[\\s:：]+|[\\s、,/／]+$", ""));
  }
}
