package org.asunani.staff.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.asunani.testing.TestConsole.FIRST_ADMIN;

import java.util.List;
import org.asunani.staff.MailFixture;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.lifecycle.leaving.Closing;
import org.junit.jupiter.api.Test;

class BoardNewsTest extends MailFixture {
  @Test
  void itIsMailedOnceWhicheverSchoolsAreAddedOrClosed() {
    db.sql("UPDATE deployment SET retention_awaits_warning = true");
    assertThat(nextSweep())
        .singleElement()
        .asString()
        .contains("/admin/retention", "All schools")
        .doesNotContain("north");

    var first = school("aaa").school;
    assertThat(nextSweep()).isEmpty();
    console.arrange(Closing.of(first, "aaa"));
    console.arrange(Closing.of(north.school, "north"));
    assertThat(nextSweep()).isEmpty();

    console.hire("second@example.org", Role.ADMIN, null);
    assertThat(recipients(nextSweep())).containsExactly("second@example.org");
  }

  @Test
  void adminsHearOnceOfAColleaguesAddressThatIsRefusedInEverySchool() {
    console.hire("gone@example.org", Role.ADMIN, null);
    server.refusals.put("gone@example.org", "550 no such user");
    List.of(north, school("south")).forEach(school -> school.callForHelp("abuse"));

    assertThat(nextSweep())
        .filteredOn(mail -> mail.contains("refuses mail to gone@"))
        .singleElement()
        .asString()
        .startsWith(FIRST_ADMIN);
    school("aaa").callForHelp("abuse");
    assertThat(nextSweep()).singleElement().asString().doesNotContain("gone@");
  }
}
