package org.asunani.student.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.asunani.local.SampleSchool;
import org.asunani.staff.base.write.Actor;
import org.asunani.staff.base.write.StaffDatabase;
import org.asunani.staff.link.Links;
import org.asunani.testbed.Login;
import org.asunani.testing.Browser.Screen;
import org.asunani.text.Language;
import org.junit.jupiter.api.Test;

/** Each screen of the sample school, in each language, on the narrowest phone. */
class SixLanguagesTest extends PageFixture {
  private static final String CUT_OR_MISSING =
      """
      return [...document.querySelectorAll("[data-text], .views button")]
        .filter(e => e.checkVisibility() && (!e.textContent.trim() || e.matches(".views button") && e.offsetHeight > 48))
        .map(e => e.outerHTML);
      """;

  @Test
  void everyScreenHasItsWordsAndFits() {
    try (var staff = StaffDatabase.forCommand(deployment.db.env(Login.STAFF), deployment.clock)) {
      SampleSchool.add(staff);
      code = staff.write(Actor.command(), Links.create(SampleSchool.ID, "1-A", 7)).code().printed();
    }
    browser.screen(Screen.NARROW);
    openPage();
    // As if the last visit had seen nothing, so that every mark is drawn.
    browser.script(
        """
        const seen = {newest: "", days: {"2027-01-20": 0, "2027-01-21": 0}};
        localStorage["asunani.seen"] = JSON.stringify({[arguments[0]]: seen});
        localStorage["asunani.family"] = JSON.stringify(
          {[arguments[0]]: {}, "0000-0000-0000-0000": {class: "4年2組", school: "みほん小学校"}});
        """,
        code);
    visitAgain();
    browser.find(".badge:not(:empty)");

    for (Language language : Language.values()) {
      frontEnd.unreachable = false;
      choose(language.tag());
      browser.eventually(
          () ->
              assertThat(browser.script("return document.documentElement.dataset.language"))
                  .isEqualTo(language.tag()));
      browser.eventually(
          () -> assertThat(frontEnd.replies).anyMatch(reply -> reply.path().equals("/api/digest")));
      awaitCount("#age p", 0);
      for (String view : List.of("ask", "week", "due", "notices")) {
        browser.click("#show-" + view);
        awaitCount(".waiting", 0);
        check(language, view);
      }
      browser.click("#class-button");
      check(language, "device");
      browser.click("#class-sheet [data-close]");
      frontEnd.unreachable = true;
      browser.click("#show-ask");
      browser.find("#age p");
      check(language, "offline");
      frontEnd.replies.clear();
    }
  }

  private static void check(Language language, String screen) {
    assertThat(browser.script(CUT_OR_MISSING))
        .as("%s in %s", screen, language)
        .isEqualTo(List.of());
    browser.assertNoSidewaysScroll();
    if (Boolean.getBoolean("asunani.test.screenshots")) {
      browser.script("scrollTo(0, 0)");
      browser.screen(Screen.TALL).screenshot("six-" + screen + "-" + language.tag());
      browser.screen(Screen.NARROW);
    }
  }
}
