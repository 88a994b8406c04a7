<%-- What the day's closures make of a one-day change. --%>
@param org.asunani.staff.console.Visit v
@param org.asunani.staff.calendar.timetable.ClosedDay closed
@param org.asunani.notice.Timetable.Day plan
@if(closed.overrides(plan))
  <p class="banner warn overridden">${v.t("timetable.overridden", closed.reasons())}</p>
@elseif(closed.isWaivedBy(plan))
  <p class="hint">${v.t("timetable.waived", closed.reasons())}</p>
@endif
