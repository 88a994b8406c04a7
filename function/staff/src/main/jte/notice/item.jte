@import java.util.Map
@import org.asunani.staff.console.StaleForm
@import org.asunani.staff.console.Visit
@import org.asunani.staff.notice.NoticeFilter
@import org.asunani.staff.notice.NoticeListPages
<%-- Whole: all of its text, where the list has three lines and a box to tick. --%>
@param Visit v
@param NoticeListPages.Item item
@param NoticeFilter filter
@param boolean whole = false
!{var notice = item.stored().notice();}
!{var fields = Map.of("key", notice.key(), StaleForm.BEGAN_FROM, item.fingerprint());}
<%-- What would take another notice along is shown first. --%>
!{var check = item.tied() ? "/check" : "";}
<article class="card item" data-key="${notice.key()}">
  <div>
    @if(whole)
      <h2>${notice.title()}</h2>
    @else
      <div class="pickable">
        <input type="checkbox" form="many" name="key" value="${notice.key()}" aria-label="${v.t("notice.select")}: ${notice.title()}">
        <h2><a href="${v.schoolHref("notices/read", filter.query("key", notice.key()))}">${notice.title()}</a></h2>
      </div>
    @endif
    @template.notice.facts(v = v, notice = notice, first = @`
      @if(notice.hasPassed(v.school().today(v.now())))
        <span class="tag">${v.t("notice.passed")}</span>
      @endif
      @if(item.corrected())<span class="tag warn">${v.t("notice.is_corrected")}</span>@endif
    `)
    <p class="lines${whole ? "" : " excerpt"}">${notice.body()}</p>
    @template.notice.attachments(v = v, notice = notice)
    @template.notice.readers(v = v, item = item)
    <p class="hint">${item.source().isEmpty() ? v.t("notice.by_hand") : v.t("notice.from_source", item.source())}</p>
  </div>
  <div class="actions">
    @if(!item.stored().isActive())
      @template.form.button(action = v.schoolHref("notices/restore" + check, filter.query()), label = v.t("notice.restore"),
          fields = fields, about = notice.title())
      @template.form.button(action = v.schoolHref("notices/erase/check", filter.query()), label = v.t("notice.erase"),
          fields = fields, style = "danger", about = notice.title())
    @elseif(notice.overtaken())
      <a class="button secondary" href="${v.schoolHref("notices/settle")}"
         aria-label="${v.t("conflict.settle")}: ${notice.title()}">${v.t("conflict.settle")}</a>
    @else
      <a class="button secondary" href="${v.schoolHref("notices/edit", "key", notice.key())}"
         aria-label="${v.t("notice.edit")}: ${notice.title()}">${v.t("notice.edit")}</a>
      <a class="button secondary" href="${v.schoolHref("notices/new", "corrects", notice.key())}"
         aria-label="${v.t("notice.correct")}: ${notice.title()}">${v.t("notice.correct")}</a>
      @if(whole || !v.school().languages().isEmpty())
        <a class="button secondary" href="${v.schoolHref("translations", "key", notice.key())}"
           aria-label="${v.t("rendering.link")}: ${notice.title()}">${v.t("rendering.link")}</a>
      @endif
      @template.form.button(action = v.schoolHref("notices/withdraw" + check, filter.query()), label = v.t("notice.withdraw"),
          fields = fields, style = "danger", about = notice.title(),
          confirm = item.tied() ? null : v.t("notice.confirm_withdraw", notice.title()))
    @endif
  </div>
</article>
