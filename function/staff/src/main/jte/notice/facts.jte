@import org.asunani.notice.Notice
@import org.asunani.school.SchoolYear
@import org.asunani.staff.console.Visit
@import org.asunani.staff.notice.NoticeForm
@import org.asunani.staff.school.Audience
@import org.asunani.staff.base.text.Message
@param Visit v
@param Notice notice
@param gg.jte.Content first = null
<p class="facts">
  ${first}
  <span class="tag">${v.t(Audience.of(notice).label())}</span>
  @if(notice.pinned())<span class="tag">${v.t("notice.is_pinned")}</span>@endif
  @if(notice.corrects() != null)<span class="tag warn">${v.t(notice.overtaken() ? "notice.is_overtaken" : "notice.is_correction")}</span>@endif
  @if(notice.schoolYear() != null && v.schoolOrNull() != null && !v.school().yearInForce(v.now()).contains(notice.schoolYear()))
    <span class="tag warn">${v.t(Message.year(SchoolYear.containing(notice.schoolYear(), v.school().yearEnd())))}</span>
  @endif
  @if(notice.content().day() != null)<span>${NoticeForm.daysLabel(notice, v.words())}</span>@endif
  @if(notice.shownFrom() != null && notice.shownFrom().isAfter(v.now()))
    <span class="hint">${v.t("notice.appears", v.words().time(notice.shownFrom(), v.school().zone()))}</span>
  @endif
  @if(notice.shownUntil() != null)
    <span class="hint">${v.t("notice.ends", v.words().day(notice.shownUntil()))}</span>
  @endif
</p>
