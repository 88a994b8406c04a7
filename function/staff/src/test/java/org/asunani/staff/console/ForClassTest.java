package org.asunani.staff.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.asunani.staff.SchoolPagesBase;
import org.asunani.testing.ConsoleUser.Response;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.FormElement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each form is sent as its page has it, so a class that the page drops is missed here too. */
class ForClassTest extends SchoolPagesBase {
  @ParameterizedTest
  @ValueSource(strings = {"notices/new", "import", "closures", "questions", "links"})
  void anUnknownClassIsRefused(String name) {
    Response reply = teacher.get(page(name + "?class=9-Z"));

    assertThat(reply.refusal()).isEqualTo("NOT_FOUND");
    assertThat(reply.body()).contains("9-Z").doesNotContain("<form");
  }

  @Test
  void aNoticeIsForTheClassEvenAfterARefusal() {
    Response refused = press(open("notices/new?class=1-B"), "#save");
    assertThat(refused.refusal()).isEqualTo("INVALID");

    assertBackAtTheWeek(press(refused, "#save", "title", "Trip"));
    assertThat(rows("class_name", "notice")).containsExactly("1-B");
  }

  @Test
  void aClassIsFoundHoweverItIsSpelled() {
    press(open("notices/new?class=1-b"), "#save", "title", "Trip").succeeded();

    assertThat(rows("class_name", "notice")).containsExactly("1-B");
  }

  @Test
  void aClosureIsForTheClassEvenAfterARefusal() {
    Response form = open("closures?class=1-B");
    assertThat(form.body()).doesNotContain("closures/import", "closures/open");
    Response refused = press(form, "#add");
    assertThat(refused.refusal()).isEqualTo("INVALID");

    assertBackAtTheWeek(press(refused, "#add", "reason", "Flu"));
    assertThat(rows("class_name", "closure")).containsExactly("1-B");
    assertThat(press(open("closures?class=1-B"), "#closures button").header("Location"))
        .isEqualTo(page("closures?class=1-B"));
  }

  @Test
  void anImportIsForTheClassThroughARefusalAndAPreview() {
    String file = "zzz,qqq,date\nTrip,Zoo,2027-02-01";
    Response refused = press(open("import?class=1-B"), "#preview", "pasted", file);
    assertThat(refused.refusal()).isEqualTo("INVALID");
    Response preview = press(refused, "#preview", "title", "=zzz", "body", "=qqq");

    assertBackAtTheWeek(press(preview, "#import"));
    assertThat(rows("title, class_name", "notice")).containsExactly("Trip|1-B");
  }

  @Test
  void theTeacherMayStillChooseTheWholeSchool() {
    byte[] file = "title,date\nTrip,2027-02-01".getBytes(UTF_8);
    Response preview = teacher.upload(page("import?class=1-B"), "trip.csv", file);

    press(press(preview, "#preview", "audience", ""), "#import").succeeded();

    assertThat(rows("class_name IS NULL", "notice")).containsExactly("t");
  }

  @Test
  void aRefusedSubscriptionIsStillForTheClass() {
    Response refused = press(open("import?class=1-B"), "#subscribe", "name", "Plan");

    assertThat(refused.refusal()).isEqualTo("INVALID");
    assertThat(html(refused).select("#audience [selected]").val()).isEqualTo("1-B");
    assertThat(html(refused).select("main form").eachAttr("action"))
        .allMatch(action -> action.contains("?class=1-B"));
  }

  @Test
  void anAnswerIsForTheClassThoughAnotherAskedTheSame() {
    db.sql(
        """
        SET session_replication_role = replica;
        INSERT INTO message
        SELECT ?, gen_random_uuid(), name, '', '2027-01-19', 'When is the trip?', '', '{}', true
        FROM unnest('{1-A,1-B}'::text[]) name
        """,
        school.value());
    String answer = html(open("questions?class=1-B")).select("article a.button").attr("href");

    assertBackAtTheWeek(press(teacher.get(answer), "#save", "title", "On Friday"));
    assertThat(rows("class_name", "notice")).containsExactly("1-B");
    assertThat(rows("class_name, handled", "message")).containsExactlyInAnyOrder("1-A|f", "1-B|t");
  }

  @Test
  void onlyTheClassesLinksAreOffered() {
    Response list = open("links?class=1-B");
    assertThat(html(list).select("main").text()).doesNotContain("1-A");
    assertThat(list.body()).doesNotContain("links/sheets");

    assertThat(press(list, "button[name=year]").succeeded()).contains(page("links?class=1-B"));
    assertThat(rows("class_name", "class_link")).containsExactly("1-B");
  }

  private void assertBackAtTheWeek(Response reply) {
    reply.succeeded();
    assertThat(reply.header("Location")).isEqualTo(page("week?class=1-B"));
  }

  private Response open(String name) {
    Response reply = teacher.get(page(name));
    reply.succeeded();
    return reply;
  }

  private static Document html(Response reply) {
    return Jsoup.parse(reply.body());
  }

  /** Sends the button's form, with these names and values typed into it. */
  private Response press(Response shown, String css, String... typed) {
    Element button = html(shown).expectFirst(css);
    var form = (FormElement) button.closest("form");
    Map<String, String> fields = new LinkedHashMap<>();
    form.formData().forEach(field -> fields.put(field.key(), field.value()));
    form.select("button[name]").forEach(other -> fields.remove(other.attr("name")));
    if (button.hasAttr("name")) {
      fields.put(button.attr("name"), button.val());
    }
    for (int i = 0; i < typed.length; i += 2) {
      fields.put(typed[i], typed[i + 1]);
    }
    return teacher.post(
        form.attr("action").replaceFirst("#.*", ""),
        fields.entrySet().stream()
            .flatMap(field -> Stream.of(field.getKey(), field.getValue()))
            .toArray(String[]::new));
  }
}
