package org.asunani.staff.handout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.asunani.config.Setting.ASUNANI_MODEL;
import static org.asunani.config.Setting.ASUNANI_MODEL_LOCATION;
import static org.asunani.config.Setting.ASUNANI_MODEL_PROVIDER;
import static org.asunani.config.Setting.ASUNANI_MODEL_URL;

import java.util.List;
import java.util.regex.Pattern;
import org.asunani.config.Env;
import org.asunani.school.SchoolId;
import org.asunani.staff.ConsoleFixture;
import org.asunani.staff.base.write.Role;
import org.asunani.testbed.Login;
import org.asunani.testing.ConsoleUser;
import org.asunani.testing.TestConsole;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;

class HandoutTest extends ConsoleFixture {
  private static final String TEACHER = "teacher@example.org";
  private static final String LETTER = "/schools/north/letter";
  private static final Pattern QUOTED = Pattern.compile("[“「]([^”」]+)[”」]");

  final SchoolId north = console.addSchool("north", "1-A");
  final ConsoleUser teacher = console.hire(TEACHER, Role.TEACHER, north);

  @Test
  void theLetterFollowsTheSchoolsSettings() {
    console.hire(Role.SAFEGUARDING, console.addSchool("south"));
    assertThat(handout(teacher, LETTER).text())
        .contains("School north", "Google's gemini-3.5-flash-lite", "goes abroad", "for 30 days")
        .contains("nobody at our school is assigned", "deleted 365 days", "0120-0-78310")
        .contains("as the school wrote them", "model-written", "no legal advice");

    console.hire(Role.SAFEGUARDING, north);
    db.sql("UPDATE school SET name = '<b>北</b>', retention_days = 1, languages = '{pt,vi}'");
    db.sql("UPDATE deployment SET help_call_days = 730, retention_awaits_warning = true");
    db.sql("INSERT INTO helpline VALUES ('north', 1, '相談室', '03-0000-0000', '')");
    assertThat(handout(teacher, LETTER).text())
        .contains("<b>北</b>", "for one day", "Portuguese, Vietnamese", "our safeguarding staff")
        .contains("not deleted yet", "730 days", "相談室 03-0000-0000")
        .doesNotContain("0120-0-78310", "nobody at our school");
    Element japanese =
        handout(console.as(TestConsole.FIRST_ADMIN), "/admin/schools/north/letter?in=ja");
    assertThat(japanese.attr("lang")).isEqualTo("ja");
    assertThat(japanese.text()).contains("1日間保存", "ポルトガル語、ベトナム語", "法的助言ではありません");
    assertThat(japanese.select("a, svg, img")).as("a link or a QR code").isEmpty();

    db.sql("UPDATE school SET uses_model = false");
    assertSpeaksOfNoModel(handout(teacher, LETTER).text());
    assertThat(handout(teacher, "/schools/north/guide").text()).doesNotContain("Questions");
  }

  @Test
  void theLetterNamesTheDeploymentsProvider() {
    Env env = db.env(Login.STAFF);

    assertThat(letterUnder(env.with(ASUNANI_MODEL_LOCATION, "eu"))).contains("European Union");
    assertThat(
            letterUnder(
                env.with(ASUNANI_MODEL_PROVIDER, "openai")
                    .with(ASUNANI_MODEL, "small-1")
                    .with(ASUNANI_MODEL_URL, "https://models.example.org/v1/tenant-7")))
        .contains("small-1, at models.example.org,")
        .doesNotContain("Google", "tenant-7");
    assertSpeaksOfNoModel(letterUnder(env.with(ASUNANI_MODEL_PROVIDER, "none")));
  }

  @Test
  void theGuideNamesPagesAsTheMenuDoesAndButtonsThatTheyHave() {
    db.sql(
        "INSERT INTO notice (school_id, key, title, body, shown_from, updated_at)"
            + " VALUES ('north', 'trip', 'Trip', '', '2020-01-01', '2020-01-01')");
    for (String language : List.of("ja", "en")) {
      ConsoleUser reader = teacher.with("Accept-Language", language);
      Element guide = handout(reader, "/schools/north/guide");
      assertThat(guide.select("li a")).hasSizeGreaterThan(5);
      for (Element place : guide.select("li a")) {
        var page = Jsoup.parse(reader.get(place.attr("href") + "?class=1-A").succeeded());
        assertThat(page.select(".menu a[aria-current]").text()).isEqualTo(place.text());
        // A step's other buttons are on the pages that this one leads to.
        if (place.closest("ol") != null) {
          var quoted =
              QUOTED.matcher(place.parent().text()).results().map(it -> it.group(1)).toList();
          assertThat(page.select("main button, main a").eachText()).containsAnyElementsOf(quoted);
        }
      }
    }
  }

  private static void assertSpeaksOfNoModel(String letter) {
    assertThat(letter)
        .contains("sends nothing to an AI provider", "The school is not told")
        .doesNotContain("Google", "abroad", "translated", "safeguarding staff");
  }

  private String letterUnder(Env settings) {
    try (var other = new TestConsole(settings, clock)) {
      return handout(other.as(TEACHER), LETTER).text();
    }
  }

  private static Element handout(ConsoleUser user, String path) {
    return Jsoup.parse(user.get(path).succeeded()).expectFirst("article");
  }
}
