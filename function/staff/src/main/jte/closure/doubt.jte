@import java.util.Map
@import org.asunani.staff.calendar.closure.ClosurePages
<%-- Asks about a closure whose notices have changed. --%>
@param org.asunani.staff.console.Visit v
@param org.asunani.staff.calendar.closure.Closures.Stored closure
!{var about = closure.days().reason() + " " + closure.days().daysIn(v.words());}
<div class="banner warn doubt">
  <p>${v.t(closure.lapsed() ? "closure.ended_in_doubt" : "closure.in_doubt")}
    <a href="${v.schoolHref("notices/read", "key", closure.noticeKeys().get(0))}">${v.t("closure.its_notice")}</a></p>
  <div class="actions">
    @template.form.button(action = v.classHref("closures/keep"), label = v.t("closure.keep"),
        fields = Map.of("id", closure.id(), "shown", ClosurePages.fingerprint(v, closure)), about = about)
    @template.form.button(action = v.classHref("closures/remove"), label = v.t("closure.called_off"), fields = Map.of("id", closure.id()), about = about)
  </div>
</div>
