package org.asunani.staff;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.asunani.migration.Migrator;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.console.Route;
import org.asunani.staff.money.price.Price;
import org.asunani.staff.school.Classes;
import org.asunani.testbed.Login;
import org.asunani.testing.CommandRun;
import org.asunani.testing.ConsoleUser;
import org.asunani.testing.ConsoleUser.Response;
import org.asunani.testing.LibreOffice;
import org.asunani.testing.TestDatabase;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Every table that the console offers, through LibreOffice and back. The tables are found from the
 * routes, so a new one is tried without being named here.
 */
@Tag("browser")
class SpreadsheetTest extends ConsoleFixture {
  private static final String SCHOOL = "0101";
  private static final String EMAIL = "sato@example.org";
  private static final Pattern CSV_LINK = Pattern.compile("href=\"(/[^\"]*\\.csv[^\"]*)\"");

  /** What an export carries. */
  private static final List<String> CONTENT =
      List.of(
          "school_id, name, zone, plan, retention_days, coalesce(year_end, '03-31') FROM school",
          "school_id, name, year_group FROM school_class",
          "email, role, school_id FROM staff_member",
          "school_id, key, title, body, class_name, year_group, first_day, last_day, shown_from,"
              + " shown_until, pinned, corrects FROM notice",
          "class_name, weekday, lessons, bring FROM timetable_day",
          "* FROM timetable_change",
          "school_id, class_name, year_group, first_day, last_day, reason FROM closure");

  @TempDir Path scratch;

  @Test
  void everyDownloadKeepsItsCellsAndImportsAgainToTheSameResult() throws Exception {
    ConsoleUser user = fill();
    List<String> content = content(db);
    spend();
    Path downloaded = Files.createDirectory(scratch.resolve("downloaded"));
    Map<String, String> tables = new TreeMap<>();
    for (String language : List.of("en", "ja")) {
      downloads(user.with("Accept-Language", language))
          .forEach((name, text) -> tables.put(language + "-" + name, text));
    }
    for (var table : tables.entrySet()) {
      Files.writeString(downloaded.resolve(table.getKey()), table.getValue());
    }
    assertThat(String.join("", tables.values())).contains("0.000123", "2027-01,", "髙﨑");

    var office = new LibreOffice(scratch);
    Path workbooks = office.saveAsWorkbooks(downloaded);
    Path saved = office.saveAsCsv(workbooks);

    assertSoftly(
        softly ->
            tables.forEach(
                (name, text) ->
                    softly
                        .assertThat(cells(saved.resolve(name)))
                        .as(name)
                        .hasSizeGreaterThan(1)
                        .isEqualTo(cells(downloaded.resolve(name)))));
    importAgain(user, content, saved, "ja-%s.csv");
    importAgain(user, content, workbooks, "en-%s.xlsx");
  }

  /** Into an empty deployment, as the export's are meant to be. Limits go back where they were. */
  private void importAgain(ConsoleUser user, List<String> content, Path folder, String names)
      throws IOException {
    Path limits = folder.resolve(names.formatted("asunani-limits"));
    assertThat(user.upload("/finance/limits", "limits", Files.readAllBytes(limits)).succeeded())
        .contains("Schools in the file: 2. Limits that would change: 0.");

    try (var empty = TestDatabase.migratedBy(Migrator::migrate)) {
      for (String step :
          List.of(
              "0101-roster: roster import",
              "0101-closures: closure import 0101",
              "0101-notices: notice import 0101",
              "0101-timetable: timetable import 0101")) {
        run(empty, step, folder, names);
      }
      assertThat(content(empty)).as(names).containsExactlyElementsOf(content);
      run(empty, "timetable-0101: timetable import 0101", folder, names);
      assertThat(content(empty)).as(names).containsExactlyElementsOf(content);
      run(empty, "asunani-roster: roster import", folder, names);
      assertThat(content(empty)).contains("kita|1-B|1", "teacher-2@example.org|safeguarding|kita");
    }
  }

  private void run(TestDatabase into, String fileAndCommand, Path folder, String names) {
    String[] step = fileAndCommand.split(": ");
    String file = folder.resolve(names.formatted(step[0])).toString();
    String[] command =
        Stream.concat(Stream.of(step[1].split(" ")), Stream.of(file)).toArray(String[]::new);
    CommandRun.of(into.env(Login.STAFF), clock, command).succeeded();
  }

  /** By file name: what any route answers with CSV, and any CSV file that a page links to. */
  private static Map<String, String> downloads(ConsoleUser user) {
    Map<String, String> files = new TreeMap<>();
    Set<String> links = new LinkedHashSet<>();
    for (Route route : Routes.all()) {
      String path = route.path().replace("{school}", SCHOOL);
      if (route.kind() == Route.Kind.PAGE) {
        Response response = user.get(path);
        if (path.endsWith(".csv") || response.header("Content-Type").startsWith("text/csv")) {
          links.add(path);
        }
        CSV_LINK.matcher(response.body()).results().forEach(link -> links.add(link.group(1)));
      }
    }
    for (String link : links) {
      Response file = user.get(link.replace("&amp;", "&"));
      assertThat(file.header("Content-Type")).as(link).startsWith("text/csv");
      files.put(file.header("Content-Disposition").split("\"")[1], file.body());
    }
    return files;
  }

  private static List<List<String>> cells(Path file) {
    try (var rows =
        CSVParser.parse(Files.readString(file).replace("\uFEFF", ""), CSVFormat.RFC4180)) {
      return rows.stream().map(row -> row.stream().map(SpreadsheetTest::plain).toList()).toList();
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }

  /** A tiny number is shown with an exponent, and must still have every digit. */
  private static String plain(String cell) {
    return cell.matches("[\\d.]+E-\\d+") ? new BigDecimal(cell).toPlainString() : cell;
  }

  private static List<String> content(TestDatabase of) {
    List<String> rows = new ArrayList<>();
    CONTENT.forEach(query -> rows.addAll(of.sql("SELECT " + query).stream().sorted().toList()));
    return rows.stream().filter(row -> !row.matches(EMAIL + "\\|(admin|finance).*")).toList();
  }

  /** Text that a spreadsheet would take for a formula, a number, a date or a time. */
  private ConsoleUser fill() {
    clock.set("2027-01-19T08:05:00+09:00");
    var school = school(SCHOOL, "=髙﨑市立𠮷田中学校").school;
    console.arrange(Classes.add(school, "1-1", "1"));
    console.arrange(Classes.add(school, "2年3組", "2"));
    for (Role role : Role.values()) {
      console.hire(EMAIL, role, role.isPerSchool() ? school : null);
    }
    db.sql(
        """
        INSERT INTO notice (school_id, updated_at, key, title, body, class_name, year_group, first_day,
                            last_day, shown_from, shown_until, pinned, corrects, school_year)
        SELECT '0101', now(), *, CASE WHEN coalesce(column4, column5) IS NOT NULL THEN date '2026-04-01' END
        FROM (VALUES
          ('007', '=1+1', E'- 弁当\\n+ "水筒", 大', '1-1', NULL, date '2027-02-01', date '2027-02-03',
           timestamptz '2027-01-25 08:30:15+09', date '2027-03-01', true, NULL),
          ('1e5', '3/1', '13:30', '1-1', NULL, NULL, NULL, '2027-01-26', '2027-03-01', false, '007'),
          ('12345678901234567', '3月1日', '50%', NULL, '2', NULL, NULL, NULL, NULL, false, NULL),
          ('mar-1', 'true', '1,000', NULL, NULL, NULL, NULL, NULL, NULL, false, NULL),
          ('1.10', '(1)', '￥500', NULL, NULL, NULL, NULL, NULL, NULL, false, NULL),
          ('42', '１２', '''007', NULL, NULL, NULL, NULL, NULL, NULL, false, NULL),
          ('r9', '令和9年3月1日', '9:00 AM', NULL, NULL, NULL, NULL, NULL, NULL, false, NULL)) rows;
        INSERT INTO timetable_day VALUES ('0101', '1-1', 3, E'国語\\n+数学', '=定規', '2026-04-01'), ('0101', '2年3組', 1, '1/2', '', '2026-04-01');
        INSERT INTO timetable_change VALUES ('0101', '1-1', '2027-02-10', '集会', '', false, '2026-04-01');
        INSERT INTO closure (id, school_id, class_name, first_day, last_day, reason, created_at)
        VALUES (gen_random_uuid(), '0101', '1-1', '2027-01-20', '2027-01-22', '-大雪', now())
        """);
    return console.as(EMAIL);
  }

  /** Amounts with six decimals, and dollars with more. */
  private void spend() {
    Asking other = school("1e3", "北中学校");
    console.arrange(Price.of("small", "global", "2020-01-01", "0.000123", "", "2.5").set());
    db.sql("UPDATE school_gate SET monthly_micros = 123456789012345 WHERE school_id = '0101'");
    other.ask(1, "small", 7);
    other.render(3);
    db.sql(
        """
        SELECT settle_hold('0101', id, how, 1234567, 1, 89, now, false, false, false)
        FROM (SELECT gen_random_uuid() AS id, ?::timestamptz AS now, unnest('{charged,estimated}'::text[]) AS how OFFSET 0) asked,
             LATERAL admit_question('0101', (SELECT id FROM class_link WHERE school_id = '0101'), id::text, id, now,
                                    statement_timestamp() + interval '2 minutes', 'small', 'global', 'JPY', 151.37, 2000000, 100,
                                    true, NULL, NULL, NULL, NULL, NULL, NULL)
        """,
        clock.instant().toString());
    db.sql(
        """
        UPDATE class_link SET class_name = '1-1' WHERE school_id = '0101';
        SELECT count_use(school_id, id, created_at, '{answered}', 3) FROM class_link
        """);
  }
}
