@import java.util.List
@import org.asunani.staff.console.SchoolForms
@import org.asunani.staff.console.Visit
@import org.asunani.staff.shared.input.Fingerprint
@import org.asunani.staff.teaching.notice.Clearing
@import org.asunani.staff.teaching.notice.NoticeFilter
@param Visit v
@param Clearing step
@param List<Clearing.Target> targets
@param NoticeFilter filter
!{int named = 100;}
!{var back = SchoolForms.href(v, "notices", filter.query());}
!{var label = v.t("notice.confirm." + step.word(), v.words().number(targets.size()));}
@template.layout(v = v, title = v.t("notice." + step.word()), stylesheet = "teaching.css", content = @`
  @if(targets.isEmpty())
    @if(v.problems().isEmpty())<p>${v.t("notice.none_chosen." + step.word())}</p>@endif
    <p><a href="${back}">${v.t("notice.back")}</a></p>
  @else
    <form class="card narrow" method="post" action="${SchoolForms.href(v, "notices/" + step.word(), filter.query())}">
      @template.form.once()
      <input type="hidden" name="${SchoolForms.BEGAN_FROM}" value="${Fingerprint.of(targets)}">
      <input type="hidden" name="all" value="${Boolean.toString(v.form().checked("all"))}">
      @for(var key : v.form().texts("key"))<input type="hidden" name="key" value="${key}">@endfor
      <p>${v.t("notice.effect." + step.word())}</p>
      @if(!targets.get(0).chosen())<p class="banner warn">${v.t("notice.together")}</p>@endif
      <ul>
        @for(var target : targets.stream().limit(named).toList())
          <li>${target.title()} @if(!target.chosen())<span class="tag warn">${v.t("notice.goes_along")}</span>@endif</li>
        @endfor
      </ul>
      @if(targets.size() > named)<p>${v.t("notice.and_more", v.words().number(targets.size() - named))}</p>@endif
      <div class="actions closing">
        <button id="save" class="${step == Clearing.RESTORE ? null : "danger"}">${label}</button>
        <a href="${back}">${v.t("console.cancel")}</a>
      </div>
    </form>
  @endif
`)
