package org.asunani.student.page;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class DayCardsTest extends PageFixture {
  @Test
  void aCardHasTheFieldsThatAreFilledAndTheNoticesThatAreDue() {
    set("exam", "due = '2027-01-21'");
    deployment.db.sql(
        """
        INSERT INTO timetable_change (school_id, class_name, school_year, day, lessons, bring, due, ends, notes, no_school)
        VALUES (?, '1-A', '2026-04-01', '2027-01-20', '', '', '', NULL, '家で音読をしましょう。', true),
               (?, '1-A', '2026-04-01', '2027-01-21', E'国語\\n数学\\n英語\\n体育\\n理科', '体操服、水筒',
                E'理科のレポート\\n校外学習の参加同意書', '14:20', '5時間授業です。放課後に委員会があります。', false);
        UPDATE school SET languages = '{pt}' WHERE school_id = ?;
        INSERT INTO rendering (school_id, text_hash, kind, title, body, faithful, check_version)
        SELECT school_id, text_hash(due, notes), 'pt', E'Relatório de ciências\\nAutorização do passeio',
               'Serão 5 aulas. Há reunião de comissão depois da aula.', true, 99
        FROM timetable_change WHERE school_id = ? AND day = '2027-01-21'
        """,
        school.id,
        school.id,
        school.id,
        school.id);
    openPage();

    assertThat(count(".today .due, .today .ends, .today .notes")).isZero();
    assertThat(browser.find(".tomorrow").getText()).contains("休み", "家で音読");
    assertThat(browser.find(".next .day-fields").getText())
        .containsSubsequence("持ち物", "水筒", "提出物", "レポート\n校外学習", "下校", "14:20", "連絡", "委員会");
    assertThat(browser.find(".next .mark.due").getText()).contains("提出期限", "21");
    inspect("day-fields");

    choose("pt");
    browser.awaitText(".next .due [lang=pt]", "Relatório de ciências");
    assertThat(count(".next .bring .translated")).as("not translated yet").isZero();
    browser.awaitText(".next .bring .named [lang=pt]", "Garrafa");
    inspect("day-fields-translated");
  }
}
