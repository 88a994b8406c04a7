package org.asunani.staff.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.asunani.staff.SchoolPagesBase;
import org.asunani.staff.base.write.Role;
import org.asunani.testing.AtOnce;
import org.asunani.testing.ConsoleUser;
import org.asunani.testing.ConsoleUser.Response;
import org.asunani.testing.PageForm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Two people have one form open, and both save. */
class StalePagesTest extends SchoolPagesBase {
  @ParameterizedTest
  @CsvSource({
    "ADMIN, /admin/schools/*, retention_days, 111, 222",
    "ADMIN, /admin/schools/*, moved_to, 0, 1",
    "FINANCE, /finance/schools/*, daily_questions, 111, 222",
    "FINANCE, /finance/schools/*, top_up, 111, 222",
    "TEACHER, /schools/*/timetable, lesson1_1, Maths, Music",
    "TEACHER, /schools/*/week?class=1-A, lesson1_2027-01-20, Maths, Music",
    "TEACHER, /schools/*/names, names, Aoki, Ueda",
    "SAFEGUARDING, /schools/*/helplines, name_1, Room 111, Room 222"
  })
  void theSecondIsShownTheFirstAndKeepsWhatTheyTyped(
      Role role, String address, String field, String first, String second) {
    String page = address.replace("*", school.value());
    PageForm theirs = PageForm.open(hire(role), page, field);
    PageForm mine = PageForm.open(hire(role), page, field);
    theirs.send(field, first).succeeded();

    Response refused = mine.send(field, second);

    assertThat(refused.refusal()).isEqualTo("CONFLICT");
    assertThat(shownOfTheirs(refused)).contains(first);
    assertThat(PageForm.open(mine.user(), page, field).fields()).containsEntry(field, first);
    PageForm.in(mine.user(), refused.body(), field).send().succeeded();
    assertThat(PageForm.open(mine.user(), page, field).fields()).containsEntry(field, second);
  }

  @Test
  void savingAgainDoesNotUndoWhatTheFirstChangedInOtherFields() {
    String page = "/admin/schools/" + school;
    PageForm mine = PageForm.open(hire(Role.ADMIN), page, "retention_days");
    PageForm.open(hire(Role.ADMIN), page, "retention_days")
        .send("uses_model", "false", "retention_days", "90")
        .succeeded();

    PageForm.in(mine.user(), mine.send("name", "North").body(), "retention_days")
        .send()
        .succeeded();

    assertThat(rows("name, uses_model, retention_days", "school")).containsExactly("North|f|90");
  }

  @Test
  void aRefusedFormLeavesItsNeighbourFreeToBeSavedAndTheTrailTellsEachTopUp() {
    ConsoleUser officer = hire(Role.FINANCE);
    String page = "/finance/schools/" + school;
    PageForm.open(officer, page, "top_up").send("top_up", "1000").succeeded();
    Response refused = PageForm.open(officer, page, "monthly").send("monthly", "much");

    PageForm.in(officer, refused.body(), "top_up").send("top_up", "500").succeeded();

    assertThat(rows("detail", "audit_event")).contains("2027-01: 0 → 1000", "2027-01: 1000 → 500");
  }

  @Test
  void aPriceIsNotReplacedUnseen() {
    PageForm mine = PageForm.open(hire(Role.ADMIN), "/admin/prices", "model");
    PageForm.open(hire(Role.ADMIN), "/admin/prices", "model")
        .send("model", "new-model", "input", "1.5", "output", "7")
        .succeeded();

    Response refused = mine.send("model", "new-model", "input", "2", "output", "8");

    assertThat(shownOfTheirs(refused)).contains("1.5 / 1.5 / 7");
    PageForm.in(mine.user(), refused.body(), "model").send().succeeded();
    assertThat(db.number("SELECT output_usd::bigint FROM model_price WHERE model = 'new-model'"))
        .isEqualTo(8);
  }

  @ParameterizedTest
  @CsvSource({
    "ADMIN, /admin/schools/, retention_days",
    "FINANCE, /finance/schools/, monthly",
    "FINANCE, /finance/schools/, top_up"
  })
  void onlyOneOfSeveralWhoSaveAtOnceWins(Role role, String page, String field) {
    List<PageForm> forms =
        Stream.generate(() -> PageForm.open(hire(role), page + school, field)).limit(4).toList();

    String digits = field.equals("monthly") ? "600" : "10";

    assertThat(AtOnce.results(4, n -> forms.get(n).send(field, digits + n).refusal()))
        .containsExactlyInAnyOrder("", "CONFLICT", "CONFLICT", "CONFLICT");
  }

  @Test
  void aHandlerThatIgnoresWhatItsFormShowedWritesNothing() {
    String pause = "/admin/schools/" + school + "/pause";

    assertThat(hire(Role.ADMIN).post(pause, StaleForm.BEGAN_FROM, "0").status()).isEqualTo(500);
    assertThat(rows("paused", "school_gate")).containsExactly("f");
  }

  private ConsoleUser hire(Role role) {
    return console.hire(role, role.isPerSchool() ? school : null);
  }

  private static String shownOfTheirs(Response refused) {
    assertThat(refused.body()).containsOnlyOnce("warn theirs");
    return refused.body().split("warn theirs", 2)[1].split("</section>", 2)[0];
  }
}
