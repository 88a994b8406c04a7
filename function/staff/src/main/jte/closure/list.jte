@import java.util.Map
@import org.asunani.staff.calendar.closure.ClosurePages
@param org.asunani.staff.console.Visit v
@param java.util.List<org.asunani.staff.calendar.closure.Closures.Stored> closures
!{var inSchool = v.schoolOrNull() != null;}
<h2>${v.t("closure.coming")}</h2>
@if(inSchool && !closures.isEmpty())
  <p><a id="translations" href="${v.schoolHref("translations")}">${v.t("rendering.title")}</a></p>
@endif
<div id="closures">
  @for(var closure : closures)
    !{var days = closure.days();}
    <article class="card item">
      <div>
        <h3>${days.reason()}</h3>
        <p class="facts">
          <span>${days.daysIn(v.words())}</span>
          <span class="tag">${closure.ofBoard() ? v.t("closure.all_schools") : v.t(days.audience().label())}</span>
          @if(!closure.noticeKeys().isEmpty())
            <a href="${v.schoolHref("notices/read", "key", closure.noticeKeys().get(0))}">${v.t("closure.follows")}</a>
          @endif
        </p>
        @if(closure.unsettled())
          @template.closure.doubt(v = v, closure = closure)
        @endif
      </div>
      @if(closure.ofBoard() != inSchool)
        <div class="actions">
          @template.form.button(action = ClosurePages.here(v, "/remove"), label = v.t("closure.remove"), fields = Map.of("id", closure.id()),
              style = "danger", about = days.reason() + " " + days.daysIn(v.words()), confirm = v.t("closure.confirm_remove", days.reason()))
        </div>
      @endif
    </article>
  @else
    <p>${v.t("closure.none")}</p>
  @endfor
</div>
