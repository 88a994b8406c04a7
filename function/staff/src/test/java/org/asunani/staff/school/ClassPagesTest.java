package org.asunani.staff.school;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.asunani.staff.base.write.Role.SAFEGUARDING;

import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.asunani.link.LinkCode;
import org.asunani.staff.SchoolPagesBase;
import org.asunani.testing.ConsoleUser;
import org.asunani.testing.ConsoleUser.Response;
import org.junit.jupiter.api.Test;

/** Links, open questions, names to mask, calls for help and helplines. */
class ClassPagesTest extends SchoolPagesBase {
  @Test
  void aLinksCodeIsShownOnceAndReplacingItEndsTheOldOne() {
    String first = code(teacher.post(page("links/new"), "class", "1-A"));
    String list = teacher.get(page("links")).succeeded();
    String second = code(teacher.post(page("links/replace"), "link", field(list, "link")));

    assertThat(list).doesNotContain(first);
    assertThat(rows("code_hash, revoked_at IS NULL", "class_link"))
        .containsExactlyInAnyOrder(hash(first) + "|f", hash(second) + "|t");
    assertThat(teacher.post(page("links/revoke"), "link", field(list, "link")).refusal())
        .isEqualTo("CONFLICT");
  }

  @Test
  void theListHasOpenQuestionsWithinRetentionAndANoticeTakesItsGroupOff() {
    asked("When is the school festival?", "2027-01-19", true);
    asked("when is the school festival", "2027-01-18", true);
    asked("An answered one", "2027-01-19", false);
    asked("A very old one", "2026-12-01", true);
    String list = teacher.get(page("questions")).succeeded();
    assertThat(list).contains("Times asked: 2").doesNotContain("An answered one", "A very old");

    String group = field(list, "questions");
    String form = teacher.get(page("notices/new?question=" + group.split(",")[0])).succeeded();
    asked("When is the school festival?!", "2027-01-19", true);
    teacher
        .post(
            page("notices/new"), "key", "k", "title", "Fete", "questions", field(form, "questions"))
        .succeeded();

    assertThat(teacher.get(page("questions")).body()).contains("Times asked: 1", "festival?!");
  }

  @Test
  void oneClasssJunkNeitherHidesNorBuriesAnothersQuestions() {
    askedMany("1-B", "2027-01-17", 100, "'real ' || md5((-n)::text)");
    askedMany("1-A", "2027-01-19", 400, "'junk ' || md5((n / 2)::text)");

    String list = teacher.get(page("questions")).succeeded();
    List<String> headings = headings(list);
    assertThat(headings).filteredOn(text -> text.startsWith("real")).hasSize(100);
    assertThat(headings.subList(0, 2)).anyMatch(text -> text.startsWith("real"));
    assertThat(list).contains("1-A (400)", "1-B (100)", "Choose a class to see more");

    String own = teacher.get(page("questions?class=1-A")).succeeded();
    List<String> listed = List.of(field(own, "questions").split(","));
    assertThat(listed).hasSize(300);
    assertThat(teacher.get(page("notices/new?question=" + listed.get(299))).body())
        .contains("junk ");
    assertThat(
            teacher
                .post(page("questions/dismiss?class=1-A"), "questions", field(own, "questions"))
                .header("Location"))
        .isEqualTo(page("questions?class=1-A"));
    assertThat(teacher.get(page("questions")).body()).contains("1-A (100)", "1-B (100)");
  }

  @Test
  void aQuestionCanBeDismissedByItsOwnSchoolAlone() {
    String id = asked("Is there a pool?", "2027-01-19", true);
    String dismiss = page("questions/dismiss");
    ConsoleUser own = teacher;
    moveToANewSchool();

    assertThat(teacher.post(page("questions/dismiss"), "questions", id).status()).isEqualTo(404);
    assertThat(teacher.get(page("notices/new?question=" + id)).body()).doesNotContain("pool");
    own.post(dismiss, "questions", id).succeeded();
    assertThat(db.sql("SELECT handled FROM message WHERE id = ?::uuid", id)).containsExactly("t");
  }

  @Test
  void namesToMaskComeFromAClassListAndStayOutOfTheAuditTrail() {
    String began = beganFrom(teacher, page("names"));
    assertThat(teacher.post(page("names"), "began_from", began, "names", "Ann\n林").body())
        .contains("from 2 to 50 characters", "Ann");

    teacher.post(page("names"), "began_from", began, "names", "山田\t花子\n\nAnn\nAnn ").succeeded();

    assertThat(rows("name", "masked_name")).containsExactlyInAnyOrder("山田 花子", "Ann");
    assertThat(rows("detail", "audit_event")).noneMatch(detail -> detail.contains("Ann"));
  }

  @Test
  void aCallForHelpIsMarkedSeenOnceAndNotIfItWasRepeatedUnseen() {
    ConsoleUser counsellor = console.hire(SAFEGUARDING, school);
    db.sql(
        """
        INSERT INTO help_call (school_id, class_name, category, first_at, last_at)
        VALUES (?, '1-B', 'bullying', '2027-01-19 01:00Z', '2027-01-19 01:00Z')
        """,
        school.value());
    String list = counsellor.get(page("help")).succeeded();
    String call = field(list, "call");
    assertThat(list).contains("1-B · bullying", "19 Jan 2027, 10:00");

    db.sql("UPDATE help_call SET times = 2 WHERE school_id = ?", school.value());
    assertThat(counsellor.post(page("help"), "call", call, "times", field(list, "times")).refusal())
        .isEqualTo("CONFLICT");
    assertOnlyOneWins(
        SAFEGUARDING, "CONFLICT", (user, n) -> user.post(page("help"), "call", call, "times", "2"));

    moveToANewSchool();
    ConsoleUser stranger = console.hire(SAFEGUARDING, school);
    assertThat(stranger.post(page("help"), "call", call, "times", "2").status()).isEqualTo(404);
  }

  @Test
  void helplinesBeginAsTheCountrysAndGoBackToThemWhenCleared() {
    ConsoleUser counsellor = console.hire(SAFEGUARDING, school);
    String path = page("helplines");
    assertThat(counsellor.get(path).succeeded()).contains("0120-0-78310");
    String began = beganFrom(counsellor, path);
    assertThat(counsellor.post(path, "began_from", began, "name_2", "Nurse").body())
        .contains("href=\"#contact_2\"", "Nurse");

    counsellor
        .post(path, "began_from", began, "name_2", "Nurse", "contact_2", "Room 1")
        .succeeded();
    assertThat(rows("position, name, contact", "helpline")).containsExactly("1|Nurse|Room 1");

    counsellor.post(path, "began_from", beganFrom(counsellor, path)).succeeded();
    assertThat(counsellor.get(path).body()).contains("0120-0-78310");
  }

  @Test
  void defaultsSavedFromAnEnglishConsoleAreShownInAJapaneseOne() {
    ConsoleUser english = console.hire(SAFEGUARDING, school);
    ConsoleUser japanese = english.with("Accept-Language", "ja");
    String path = page("helplines");
    String inJapanese = inputs(japanese.get(path).body()).get("hours_1");
    String form = english.get(path).succeeded();
    assertThat(form).contains("shown here in English", "Always open");

    save(english, form, Map.of("name_9", "Nurse", "contact_9", "Room 1"));

    form = japanese.get(path).succeeded();
    assertThat(inputs(form).get("hours_1")).isEqualTo(inJapanese);
    assertThat(form).contains("Nurse", "この学校で設定した").doesNotContain("Always open");
    int added = rows("position", "helpline").size();
    save(japanese, form, Map.of("name_" + added, "", "contact_" + added, ""));
    assertThat(rows("position", "helpline")).isEmpty();
  }

  /** Posts the helplines form as it was shown, but for these fields. */
  private void save(ConsoleUser user, String form, Map<String, String> changes) {
    Map<String, String> fields = inputs(form);
    fields.putAll(changes);
    user.post(
            page("helplines"),
            fields.entrySet().stream()
                .flatMap(field -> Stream.of(field.getKey(), field.getValue()))
                .toArray(String[]::new))
        .succeeded();
  }

  private static Map<String, String> inputs(String page) {
    return Pattern.compile("<input[^>]* name=\"(\\w+)\"[^>]* value=\"([^\"]*)\"")
        .matcher(page)
        .results()
        .collect(toMap(found -> found.group(1), found -> found.group(2).replace("&#39;", "'")));
  }

  private static List<String> headings(String page) {
    return Pattern.compile("<h2 class=\"lines\">([^<]*)")
        .matcher(page)
        .results()
        .map(found -> found.group(1))
        .toList();
  }

  private void askedMany(String className, String day, int count, String wordingOfNth) {
    db.sql(
        """
        SET session_replication_role = replica;
        INSERT INTO message SELECT ?, gen_random_uuid(), ?, '', ?::timestamptz, %s, '', '{}', true
        FROM generate_series(1, ?) n
        """
            .formatted(wordingOfNth),
        school.value(),
        className,
        day,
        count);
  }

  /** With no ledger row behind it, which only a superuser can do. */
  private String asked(String question, String day, boolean unanswered) {
    String id = UUID.randomUUID().toString();
    db.sql(
        """
        SET session_replication_role = replica;
        INSERT INTO message VALUES (?, ?::uuid, '1-A', '', ?::timestamptz, ?, '', '{}', ?)
        """,
        school.value(),
        id,
        day,
        question,
        unanswered);
    return id;
  }

  private static String beganFrom(ConsoleUser user, String path) {
    return field(user.get(path).succeeded(), "began_from");
  }

  private static String code(Response sheet) {
    return sheet.succeeded().replaceFirst("(?s).*class=\"code\">([^<]*)<.*", "$1");
  }

  private static String hash(String code) {
    return LinkCode.parse(code).orElseThrow().hash().toString();
  }
}
