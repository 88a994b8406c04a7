@import org.asunani.notice.Timetable.Day
@import org.asunani.staff.calendar.timetable.Timetables
@param org.asunani.staff.console.Visit v
@param Day plan
<p>${plan.noSchool() ? v.t("timetable.no_school") : plan.equals(Day.BLANK) ? "–" : Timetables.numbered(plan)}</p>
@if(!plan.bring().isEmpty())<p>${v.t("timetable.bringing", plan.bring())}</p>@endif
@if(!plan.due().isEmpty())<p>${v.t("week.labelled", v.t("timetable.due"), plan.due())}</p>@endif
@if(plan.ends() != null)<p>${v.t("week.labelled", v.t("timetable.ends"), plan.ends().toString())}</p>@endif
@if(!plan.notes().isEmpty())<p>${plan.notes()}</p>@endif
