@import org.asunani.notice.Timetable.Day
@import org.asunani.staff.calendar.timetable.Timetables
@param org.asunani.staff.console.Visit v
@param Day plan
@if(plan.noSchool())
  <p>${v.t("timetable.no_school")}</p>
@else
  <p>${plan.equals(Day.BLANK) ? "–" : Timetables.numbered(plan)}</p>
  @if(!plan.bring().isEmpty())<p>${v.t("timetable.bringing", plan.bring())}</p>@endif
@endif
