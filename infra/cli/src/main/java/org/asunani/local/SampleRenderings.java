package org.asunani.local;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.asunani.db.Tx;
import org.asunani.rendering.Faithfulness;
import org.asunani.rendering.Original;
import org.asunani.rendering.Rendering;
import org.asunani.text.Language;
import org.jspecify.annotations.Nullable;

/** The sample school's renderings. A model wrote them beforehand, since the emulator cannot. */
final class SampleRenderings {
  private static final List<String> LANGUAGES = List.of("ja-easy", "en", "pt", "vi", "zh");
  private static final List<String> KANA_WEEKDAYS = List.of("げつ", "か", "すい", "もく", "きん", "ど", "にち");

  private static final ImmutableListMultimap<String, Function<String, String>> NOTICES =
      Multimaps.index(SampleContent.rows("sample/renderings.csv"), cell -> cell.apply("key"));
  private static final ImmutableMap<String, Function<String, String>> LINES =
      Maps.uniqueIndex(SampleContent.rows("sample/lines.csv"), cell -> cell.apply("key"));

  record Rendered(Original original, Rendering rendering) {
    boolean isFaithful() {
      return Faithfulness.holds(original, rendering);
    }
  }

  private SampleRenderings() {}

  /** Notices in prose are in renderings.csv. Days, lunches and breaks are put together by line. */
  static List<Rendered> of(SampleContent content) {
    List<Rendered> all = new ArrayList<>();
    List<Original> lists = new ArrayList<>();
    for (var each : content.notices("")) {
      Original original = Original.of(each.notice());
      if (!NOTICES.containsKey(each.key())) {
        lists.add(original);
      }
      for (var cell : NOTICES.get(each.key())) {
        String kind = cell.apply("kind");
        String body =
            dated(cell.apply("body"), each.notice().content().day(), Language.nearest(kind));
        all.add(new Rendered(original, new Rendering(kind, cell.apply("title"), body)));
      }
    }
    for (String name : SampleSchool.CLASSES) {
      SampleContent.week(name).values().forEach(day -> lists.addAll(Original.allOf(day)));
      content.plan(name).values().forEach(day -> lists.addAll(Original.allOf(day)));
    }
    SampleContent.breaks(content.today()).forEach(it -> lists.add(new Original(it.reason(), "")));
    for (Original it : lists) {
      String words = byLine(it.title() + "\n" + it.body(), "words").replaceAll("\\s+", " ");
      all.add(new Rendered(it, new Rendering("words", "", words.strip())));
      for (String kind : LANGUAGES) {
        all.add(
            new Rendered(
                it, new Rendering(kind, byLine(it.title(), kind), byLine(it.body(), kind))));
      }
    }
    return all;
  }

  private static String byLine(String text, String kind) {
    return text.lines()
        .map(line -> line.isEmpty() ? "" : requireNonNull(LINES.get(line), line).apply(kind))
        .collect(joining("\n"));
  }

  /** With the day in place of {day}, or of {day-en} in a text that is in English. */
  static String dated(String text, @Nullable LocalDate day, Language language) {
    return day == null
        ? text
        : text.replace("{day}", spell(day, language))
            .replace("{day-en}", spell(day, Language.ENGLISH));
  }

  private static String spell(LocalDate day, Language language) {
    String pattern =
        switch (language) {
          case JAPANESE, CHINESE -> "M月d日（E）";
          case EASY_JAPANESE ->
              "Mがつdにち（" + KANA_WEEKDAYS.get(day.getDayOfWeek().getValue() - 1) + "ようび）";
          case ENGLISH -> "EEEE d MMMM";
          case PORTUGUESE -> "d 'de' MMMM (EEEE)";
          case VIETNAMESE -> "'ngày' d 'tháng' M (EEEE)";
        };
    return DateTimeFormatter.ofPattern(pattern, Locale.forLanguageTag(language.tag())).format(day);
  }

  /** Chooses their languages for the school too. Returns how many there are. */
  static int store(Tx tx, List<Rendered> all) {
    tx.update(
        "UPDATE school SET languages = ? WHERE school_id = ? AND languages = '{}'",
        LANGUAGES.toArray(String[]::new),
        SampleSchool.ID);
    tx.batch(
        """
        INSERT INTO rendering (school_id, text_hash, kind, title, body, faithful, check_version)
        VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING
        """,
        all,
        each ->
            new Object[] {
              SampleSchool.ID,
              each.original().hash(),
              each.rendering().kind(),
              each.rendering().title(),
              each.rendering().body(),
              each.isFaithful(),
              Faithfulness.VERSION
            });
    return all.size();
  }
}
