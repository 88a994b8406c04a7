@import org.asunani.notice.Notice
@import org.asunani.staff.console.Visit
@import org.asunani.staff.teaching.notice.NoticeForm
@param Visit v
@param Notice notice
@param gg.jte.Content first = null
<p class="facts">
  ${first}
  <span class="tag">${NoticeForm.audienceLabel(notice, v.words())}</span>
  @if(notice.pinned())<span class="tag">${v.t("notice.is_pinned")}</span>@endif
  @if(notice.corrects() != null)<span class="tag warn">${v.t("notice.is_correction")}</span>@endif
  @if(notice.firstDay() != null)<span>${NoticeForm.daysLabel(notice, v.words())}</span>@endif
  @if(notice.shownFrom() != null && notice.shownFrom().isAfter(v.now()))
    <span class="hint">${v.t("notice.appears", v.words().time(notice.shownFrom(), v.school().zone()))}</span>
  @endif
  @if(notice.shownUntil() != null)
    <span class="hint">${v.t("notice.ends", v.words().day(notice.shownUntil()))}</span>
  @endif
</p>
