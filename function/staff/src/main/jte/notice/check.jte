@import org.asunani.staff.console.StaleForm
@import org.asunani.staff.notice.BulkAction
@param org.asunani.staff.console.Visit v
@param BulkAction step
@param org.asunani.staff.notice.NoticeListPages.Selection selection
@param org.asunani.staff.notice.NoticeFilter filter
!{var going = selection.going();}
!{var apart = selection.apart();}
!{var back = v.schoolHref("notices", filter.query());}
@template.layout(v = v, title = v.t("notice." + step.word()), stylesheet = "content.css", content = @`
  @if(going.isEmpty() && apart.isEmpty())
    @if(v.problems().isEmpty())<p>${v.t("notice.none_chosen." + step.word())}</p>@endif
    <p><a href="${back}">${v.t("notice.back")}</a></p>
  @else
    <form class="card narrow" method="post" action="${v.schoolHref("notices/" + step.word(), filter.query())}">
      @template.form.once()
      <input type="hidden" name="${StaleForm.BEGAN_FROM}" value="${selection.fingerprint()}">
      <input type="hidden" name="all" value="${Boolean.toString(v.form().checked("all"))}">
      @for(var key : v.form().texts("key"))<input type="hidden" name="key" value="${key}">@endfor
      <p>${v.t("notice.effect." + step.word())}</p>
      @if(!going.isEmpty() && !going.get(0).chosen())<p class="banner warn">${v.t("notice.together")}</p>@endif
      <ul>
        @for(var target : going)
          <li>${target.title()} @if(!target.chosen())<span class="tag warn">${v.t("notice.goes_along")}</span>@endif</li>
        @endfor
      </ul>
      @if(!apart.isEmpty())
        <fieldset id="also">
          <legend>${v.t("notice.apart", v.words().number(apart.size()))}</legend>
          <p class="hint">${v.t("notice.apart_hint")}</p>
          @for(var target : apart)
            <label class="choice tick"><input type="checkbox" name="also" value="${target.key()}">${target.title()}</label>
          @endfor
          @template.form.checkbox(v = v, name = "all_apart", label = v.t("notice.all_apart"))
        </fieldset>
      @endif
      <div class="actions closing">
        <button id="save" class="${step == BulkAction.RESTORE ? null : "danger"}">${v.t(
            apart.isEmpty() ? "notice.confirm." + step.word() : "notice.confirm_and_ticked", v.words().number(going.size()))}</button>
        <a href="${back}">${v.t("console.cancel")}</a>
      </div>
    </form>
  @endif
`)
