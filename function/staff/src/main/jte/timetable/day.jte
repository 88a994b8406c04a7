@import org.asunani.staff.console.Visit
@param Visit v
@param String name
@param java.time.LocalDate date
@param org.asunani.staff.calendar.timetable.Timetables timetables
!{var plan = timetables.plan(name, date);}
!{var closed = timetables.closedDay(name, date);}
!{var despite = closed.isWaivedBy(plan) ? closed.boxValue() : "";}
@template.layout(v = v, title = v.t("timetable.day_of", name, v.words().day(date)), stylesheet = "content.css", content = @`
  <form id="day" class="card narrow" method="post" action="${v.schoolHref("timetable/day", "class", name, "day", date)}">
    @template.form.once()
    <p>${v.t("timetable.day_hint")}</p>
    @if(!timetables.isInForceOn(date))
      <p>${v.t("timetable.next_years")}</p>
    @endif
    @template.form.beganFrom(v = v, stored = plan,
        fields = java.util.Map.of("lessons", plan.lessons(), "bring", plan.bring(), "no_school", Boolean.toString(plan.noSchool()), "despite", despite),
        theirs = @`@template.timetable.plan(v = v, plan = plan)`)
    @if(!closed.closures().isEmpty())
      <p class="banner warn" id="closed">${v.t("timetable.closed", closed.reasons())}</p>
      <div class="field choice">
        <input type="hidden" name="despite" value="">
        <input id="despite" name="despite" type="checkbox" value="${closed.boxValue()}" aria-describedby="closed"
               checked="${v.value("despite", despite).equals(closed.boxValue())}">
        <label for="despite">${v.t("timetable.despite")}</label>
      </div>
    @endif
    @template.form.textarea(v = v, name = "lessons", label = v.t("timetable.lessons"), hint = v.t("timetable.lessons_hint"), value = plan.lessons())
    @template.form.textarea(v = v, name = "bring", label = v.t("timetable.bring"), value = plan.bring(), rows = 2)
    @template.form.checkbox(v = v, name = "no_school", label = v.t("timetable.no_school"), checked = plan.noSchool())
    <div class="actions">
      <button id="save">${v.t("console.save")}</button>
      <a href="${v.schoolHref("timetable", "class", name)}">${v.t("console.cancel")}</a>
    </div>
  </form>
`)
