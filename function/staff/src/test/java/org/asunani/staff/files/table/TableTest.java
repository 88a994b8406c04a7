package org.asunani.staff.files.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.commons.csv.CSVFormat;
import org.asunani.staff.base.input.FileBytes;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.files.table.Table.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableTest {
  private static final List<String> HEADERS = List.of("title", "body");

  @Test
  void aShortShiftJisFileThatTheDetectorMisjudgesIsRefusedAndWesternTextIsNot() {
    byte[] japanese = "title,body\r\n遠足,お弁当\r\n".getBytes(Charset.forName("windows-31j"));
    byte[] western =
        "title,body\r\nExcursão,Don’t be late\r\n".getBytes(Charset.forName("windows-1252"));

    assertThatThrownBy(() -> Table.read(japanese, HEADERS))
        .hasMessageContaining("encoding is unclear");
    assertThat(Table.read(western, HEADERS).rows().get(0).cells())
        .containsExactly("Excursão", "Don’t be late");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "windows-31j", "x-UTF-16LE-BOM", "UTF-16"})
  void japaneseTextIsTheSameInEachEncodingThatExcelSaves(String charset) {
    String body = "①問題集をやってくること。８：３５～　髙橋先生まで提出してください。";
    byte[] file = ("title,body\r\n数学Ⅰの宿題," + body).getBytes(Charset.forName(charset));

    assertThat(Table.read(file, HEADERS).rows())
        .containsExactly(new Row(2, List.of("数学Ⅰの宿題", body)));
  }

  @Test
  void japaneseFarDownAnEnglishFileIsStillJapanese() {
    Table table = read("title,body\n" + "Trip,Bring lunch\n".repeat(10_000) + "遠足,お弁当");

    assertThat(table.rows().get(10_000).cells()).containsExactly("遠足", "お弁当");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\uFEFFtitle,body\nTrip,\"Hat, lunch\"",
        "title;body\rTrip;Hat, lunch\r;\r",
        "ＴＩＴＬＥ\t Body \r\n\r\n   \r\n　Trip \tHat, lunch\0",
        "sep=;\ntitle;body;\nTrip;Hat, lunch;",
        "January, February, March\nExported;by;the;office\n\ntitle;body\nTrip;Hat, lunch",
        "Title,Spring term\ntitle, body\nTrip, \"Hat, lunch\"\ntitle,body",
        "#lang,en\n#property,title,body\n#type,string,string\n1,Trip,\"Hat, lunch\"",
        "```csv\nbody,title\n\"Hat, lunch\",Trip\n```\n"
      })
  void aFileAsPeopleSaveItReadsLikeACleanOne(String file) {
    Table table = read(file);

    assertThat(table.rows())
        .singleElement()
        .satisfies(
            row -> {
              assertThat(row.get(table.requireColumn("title"))).isEqualTo("Trip");
              assertThat(row.get(table.requireColumn("body"))).isEqualTo("Hat, lunch");
            });
  }

  @Test
  void aColumnIsFoundUnderTheBestOfItsHeadersInEitherLanguage() {
    Table table = read("title,Class_Name,クラス\na,b,c");

    assertThat(table.column(HeaderNames.of("group", "class name", "クラス"))).hasValue(1);
    assertThat(table.column(HeaderNames.of(Message.of("school.class"), "class name"))).hasValue(2);
    assertThat(table.columns(List.of("body", "title"), HeaderNames::of))
        .isEqualTo(Map.of("title", 0));
  }

  @Test
  void aRowKnowsTheLineOnWhichItBegins() {
    assertThat(read("Notices\n\ntitle,body\na,\"one\r\ntwo\"\n\nb,three").rows())
        .containsExactly(new Row(4, List.of("a", "one\ntwo")), new Row(7, List.of("b", "three")));
  }

  @Test
  void withNoKnownNameTheHeaderIsTheFirstFullRow() {
    assertThatThrownBy(() -> read("Menu,,\nday,dish,grams\n1/2,Rice,70").requireColumn("title"))
        .hasMessageContaining("The headers found are: day, dish, grams.");
  }

  @Test
  void whatWouldLoseTextIsRefusedWithItsLine() {
    assertRefused("title,body\na,b\nc,Hat, lunch", "Line 3 has more cells");
    assertRefused("title,body\na,b\nc,\"never closed\nd,e", "Line 3: a cell that begins");
    assertRefused("title,body\na,b" + ",x".repeat(300), "Line 2 has more than 256 columns");
    assertThatThrownBy(() -> read("title,Title\na,b").column("title"))
        .hasMessageContaining("Two columns");
  }

  @Test
  void filesPastTheBoundsAreRefused() {
    assertThat(read("title\n" + "a\n\n".repeat(20_000)).rows()).hasSize(20_000);
    assertRefused("title\n" + "a\n".repeat(20_001), "more than 20000 rows");
    assertRefused("x".repeat(FileBytes.MAX_BYTES + 1), "larger than 10 MB");
    assertRefused("title" + "\n".repeat(2_000_000), "more than 20000 rows");
    assertRefused("", "is empty");
    assertRefused(" \n\n", "is empty");
  }

  @Property(seed = "1", tries = 200)
  void anyCellsComeBackWithAnySeparator(
      @ForAll("cells") List<String> cells, @ForAll("separators") char separator)
      throws IOException {
    var file = new StringBuilder();
    CSVFormat format = CSVFormat.RFC4180.builder().setDelimiter(separator).get();
    format.printRecord(file, HEADERS.toArray());
    format.printRecord(file, cells.toArray());

    assertThat(read(file.toString()).rows()).containsExactly(new Row(2, cells));
  }

  @Property(seed = "1", tries = 200)
  void anyBytesGiveATableOrARefusal(@ForAll byte[] file) {
    try {
      assertThat(Table.read(file, HEADERS).headers()).isNotEmpty();
    } catch (Refusal refusal) {
      assertThat(refusal.problems()).hasSize(1);
    }
  }

  @Provide
  Arbitrary<List<String>> cells() {
    return Arbitraries.strings()
        .withChars(",;\t\n\" aあ漢")
        .ofMaxLength(20)
        .map(text -> "x" + text + "y")
        .list()
        .ofSize(2);
  }

  @Provide
  Arbitrary<Character> separators() {
    return Arbitraries.of(',', ';', '\t');
  }

  private static void assertRefused(String file, String cause) {
    assertThatThrownBy(() -> read(file)).isInstanceOf(Refusal.class).hasMessageContaining(cause);
  }

  private static Table read(String file) {
    return Table.read(file.getBytes(UTF_8), HEADERS);
  }
}
