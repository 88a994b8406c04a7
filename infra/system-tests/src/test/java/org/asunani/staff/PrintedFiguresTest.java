package org.asunani.staff;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.text.PDFTextStripper;
import org.asunani.money.Money;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.console.IapSignIn;
import org.asunani.staff.money.ceiling.Ceilings;
import org.asunani.staff.money.ceiling.FiscalYear;
import org.asunani.staff.school.setup.Schools;
import org.asunani.testing.Browser;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.print.PageSize;
import org.openqa.selenium.print.PrintOptions;

/** A large board's year, as a real browser prints it on A4 and shows it on a phone. */
@Tag("browser")
class PrintedFiguresTest extends ConsoleFixture {
  private static final String OFFICER = "finance@example.org";
  private static final int SCHOOLS = 61;
  private static final String SPENT = "¥32,979,528";
  private static final String CEILING = "¥36,000,000";
  private static final String BROKEN_FIGURES =
      """
      return [...document.querySelectorAll(".figures dd")].filter(dd => {
        const figure = document.createRange();
        figure.setStart(dd.firstChild, 0);
        figure.setEnd(dd.firstChild, dd.firstChild.data.trimEnd().length);
        return figure.getClientRects().length > 1 || dd.scrollWidth > dd.clientWidth;
      }).map(dd => dd.textContent);
      """;

  @AutoClose static final Browser browser = Browser.start();

  @BeforeEach
  void aYearOfSixtyOneSchools() {
    clock.set("2026-04-01T09:00:00+09:00");
    var exchange = console.database().exchange();
    for (int n = 1; n <= SCHOOLS; n++) {
      console.arrange(Schools.add(School.of("s%02d".formatted(n), name(n)), exchange));
    }
    var year = new FiscalYear(YearMonth.of(2026, 4));
    console.arrange(Ceilings.set(year, new Money(36_000_000_000_000L), exchange));
    console.hire(OFFICER, Role.FINANCE, null);
    String months =
        "school, generate_series('2026-04-01'::date, '2027-03-01', '1 month') AS months (month)";
    db.sql(
        """
        INSERT INTO month_spend (school_id, month, monthly_micros, spent_micros, questions)
        SELECT school_id, month, 48000e6, 45054e6, 23456 FROM %s
        ON CONFLICT (school_id, month) DO UPDATE SET spent_micros = excluded.spent_micros
        """
            .formatted(months));
    db.sql(
        """
        INSERT INTO use_month
        SELECT school_id, month, kind, CASE kind WHEN 'answered' THEN 23456 WHEN 'opened' THEN 45678 ELSE 1789 END
        FROM %s, unnest('{answered,shared,not_in_notices,marked_wrong,too_fast,daily_limit,
                          spend_limit,paused,link_gone,out_of_scope,busy,failed,opened}'::text[]) kind
        """
            .formatted(months));
    db.sql("UPDATE school_gate SET monthly_micros = 48000e6");
    // The longer of the two notes.
    db.sql(
        "UPDATE deployment SET use_counted_from = '2026-04-10', loads_counted_from = '2026-04-20'");
    clock.set("2027-03-31T12:00:00+09:00");

    browser.reset().driver().executeCdpCommand("Network.enable", Map.of());
    var headers = Map.of(IapSignIn.HEADER, console.header(OFFICER));
    browser.driver().executeCdpCommand("Network.setExtraHTTPHeaders", Map.of("headers", headers));
  }

  @Test
  void theYearsSummaryIsOneSheetAndTheSchoolsAreAnAppendix() throws IOException {
    assertSummaryThenAppendix("en", "Appendix", "April2026", "March2027", "Failed", "aremissing.");
    assertSummaryThenAppendix("ja", "別紙", "2026年4月", "2027年3月", "学校数:61校");
  }

  @Test
  void largeAmountsStayOnOneLineOnAPhoneAndOnPaper() throws IOException {
    for (String page : List.of("/use", "/finance", "/finance/ceiling", "/finance/schools/s01")) {
      String name = page.substring(1).replace('/', '-');
      open("ja", page);
      for (Browser.Screen screen : List.of(Browser.Screen.NARROW, Browser.Screen.PHONE)) {
        browser.screen(screen).assertNoSidewaysScroll();
        assertThat(browser.script(BROKEN_FIGURES)).as(page).isEqualTo(List.of());
      }
      if (Boolean.getBoolean("asunani.test.screenshots")) {
        browser.screenshot(name + "-large");
      }
    }
    open("ja", "/finance");
    assertThat(print("finance").get(0)).contains(CEILING, SPENT);
  }

  private void assertSummaryThenAppendix(String language, String appendix, String... summary)
      throws IOException {
    open(language, "/use");
    String notes = bare(browser.find(".use small").getText());
    List<String> sheets = print("use-" + language);

    assertThat(sheets.get(0)).contains(SPENT, "17,169,792", "33,436,296");
    assertThat(bare(sheets.get(0)))
        .contains(summary)
        .contains(notes)
        .doesNotContain(appendix, "県立");
    assertThat(bare(sheets.get(1))).startsWith(appendix);
    // Each school's last column, so the table is not cut off at the paper's edge.
    String schools = String.join("\n", sheets.subList(1, sheets.size()));
    assertThat(schools.split("¥540,648 ¥1.92", -1)).hasSize(SCHOOLS + 1);
    assertThat(bare(schools))
        .contains(IntStream.rangeClosed(1, SCHOOLS).mapToObj(n -> name(n)).toList());
  }

  private void open(String language, String page) {
    browser.open(console.url() + "/language?to=" + language + "&back=" + page);
  }

  /** Each sheet's text. */
  private static List<String> print(String name) throws IOException {
    var a4 = new PrintOptions();
    a4.setPageSize(PageSize.ISO_A4);
    a4.setShrinkToFit(false);
    byte[] pdf = Base64.getDecoder().decode(browser.driver().print(a4).getContent());
    if (Boolean.getBoolean("asunani.test.screenshots")) {
      Files.write(
          Files.createDirectories(Path.of("target/screenshots")).resolve(name + ".pdf"), pdf);
    }
    List<String> sheets = new ArrayList<>();
    try (PDDocument document = Loader.loadPDF(pdf)) {
      var reader = new PDFTextStripper();
      for (int page = 1; page <= document.getNumberOfPages(); page++) {
        reader.setStartPage(page);
        reader.setEndPage(page);
        sheets.add(reader.getText(document));
      }
    }
    return sheets;
  }

  /** A PDF's text breaks where its lines do, and may spell a kanji as the radical of that shape. */
  private static String bare(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFKC).replaceAll("\\s", "");
  }

  private static String name(int n) {
    return "県立みなと総合科学技術第" + n + "高等学校附属中学校";
  }
}
