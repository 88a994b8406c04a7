@param org.asunani.staff.console.Visit v
@param org.asunani.notice.Timetable.Day plan
@if(plan.noSchool())
  <p>${v.t("timetable.no_school")}</p>
@else
  <p>${plan.lessons().replace("\n", " / ")}</p>
  @if(!plan.bring().isEmpty())<p>${v.t("timetable.bringing", plan.bring())}</p>@endif
@endif
