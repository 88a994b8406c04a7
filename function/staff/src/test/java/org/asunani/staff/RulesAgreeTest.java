package org.asunani.staff;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import org.asunani.notice.Notice;
import org.asunani.notice.NoticeContent;
import org.asunani.school.Country;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.link.Links;
import org.asunani.staff.notice.NoticeCapacity;
import org.asunani.staff.notice.Notices;
import org.asunani.staff.school.setup.Schools;
import org.junit.jupiter.api.Test;

/** A rule that stands in both Java and SQL gives the same answer in both, at its very edge. */
class RulesAgreeTest extends ConsoleFixture {
  private final Asking north = school("north");

  @Test
  void aLinkIsLiveUntilTheMomentItExpires() {
    clock.advance(Duration.ofDays(Links.MAX_DAYS).minusMillis(1));
    assertThat(listedAdmittedAndHeard()).containsOnly(true);

    clock.advance(Duration.ofMillis(1));
    assertThat(listedAdmittedAndHeard()).containsOnly(false);
  }

  @Test
  void aLinkIsLiveUntilTheMomentItIsRevoked() {
    assertThat(listedAdmittedAndHeard()).containsOnly(true);

    console.arrange(Links.revoke(north.school, north.link));
    assertThat(listedAdmittedAndHeard()).containsOnly(false);
  }

  @Test
  void aNoticeIsLiveThroughItsLastDay() {
    School school = console.database().readAcrossSchools(tx -> School.require(tx, north.school));
    LocalDate last = LocalDate.of(2027, 2, 1);
    var notice =
        new Notice(
            "key",
            new NoticeContent("Title", "", null, null, null, null, null, last, null),
            null,
            false,
            null,
            false);
    console.arrange(Notices.publish(school.id(), notice));

    for (LocalDate day : List.of(last.minusDays(1), last, last.plusDays(1))) {
      clock.set(day + "T00:00:00+09:00");
      long live =
          console
              .database()
              .read(school.id(), tx -> NoticeCapacity.usedOfPlan(tx, school, clock.instant()));

      assertThat(live == 0)
          .as("%s", day)
          .isEqualTo(notice.hasEnded(day))
          .isEqualTo(day.isAfter(last));
    }
  }

  @Test
  void theDatabaseTakesEveryCountryThatJavaDoes() {
    for (String code : Locale.getISOCountries()) {
      String country = Country.parse(code.toLowerCase(Locale.ROOT)).orElseThrow();
      var edit = new Schools.Edit(null, country, null, null, null, null, null);

      assertThat(console.arrange(Schools.edit(north.school, edit)).country()).isEqualTo(code);
    }
  }

  private List<Boolean> listedAdmittedAndHeard() {
    db.sql("DELETE FROM help_call");
    north.callForHelp("bullying");
    return List.of(
        !console
            .database()
            .read(north.school, tx -> Links.live(tx, north.school, clock.instant()))
            .isEmpty(),
        north.spend(1),
        db.number("SELECT count(*) FROM help_call") == 1);
  }
}
