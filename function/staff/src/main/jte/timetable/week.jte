@import org.asunani.staff.console.SchoolForms
@import org.asunani.staff.console.Visit
@import java.time.DayOfWeek
@import java.time.format.TextStyle
@import java.util.List
@import java.util.Map
@import org.asunani.notice.Timetable
@import org.asunani.school.SchoolClass
@param Visit v
@param List<SchoolClass> classes
@param String name
@param Timetable timetable
!{var locale = v.words().language().locale();}
@template.layout(v = v, title = v.t("timetable.of", name), stylesheet = "teaching.css", content = @`
  <nav class="tabs" aria-label="${v.t("school.class")}">
    @for(var each : classes)
      <a href="${SchoolForms.href(v, "timetable", "class", each.name())}" aria-current="${each.name().equals(name) ? "true" : null}">${each.name()}</a>
    @endfor
  </nav>

  <h2>${v.t("timetable.changes")}</h2>
  @for(var change : timetable.changes().entrySet())
    !{var day = v.words().day(change.getKey());}
    <article class="card item">
      <div>
        <h3>${day}</h3>
        @template.timetable.plan(v = v, plan = change.getValue())
      </div>
      <div class="actions">
        <a class="button secondary" href="${SchoolForms.href(v, "timetable/day", "class", name, "day", change.getKey())}"
           aria-label="${v.t("notice.edit")}: ${day}">${v.t("notice.edit")}</a>
        @template.form.button(action = SchoolForms.href(v, "timetable/restore", "class", name), label = v.t("timetable.restore"),
            fields = Map.of("day", change.getKey()), style = "danger", about = day)
      </div>
    </article>
  @endfor
  <form class="row pick" action="${SchoolForms.href(v, "timetable/day")}">
    <input type="hidden" name="class" value="${name}">
    @template.form.input(v = v, name = "day", type = "date", label = v.t("timetable.day"), required = true, value = v.school().today(v.now()).plusDays(1).toString())
    <button id="change-day" class="secondary">${v.t("timetable.change_day")}</button>
  </form>

  <h2>${v.t("timetable.week")}</h2>
  <p class="hint">${v.t("timetable.lessons_hint")}</p>
  <form method="post" action="${SchoolForms.href(v, "timetable", "class", name)}">
    @template.form.once()
    @template.teaching.beganFrom(v = v, stored = timetable.week(), theirs = @`
      @for(var day : timetable.week().entrySet())
        <h3>${day.getKey().getDisplayName(TextStyle.FULL, locale)}</h3>
        @template.timetable.plan(v = v, plan = day.getValue())
      @endfor
    `)
    <div class="week">
      @for(var weekday : DayOfWeek.values())
        !{var plan = timetable.week().getOrDefault(weekday, new Timetable.Day("", "", false));}
        <fieldset class="card">
          <legend>${weekday.getDisplayName(TextStyle.FULL, locale)}</legend>
          @template.form.textarea(v = v, name = "lessons_" + weekday.getValue(), label = v.t("timetable.lessons"), value = plan.lessons())
          @template.form.textarea(v = v, name = "bring_" + weekday.getValue(), label = v.t("timetable.bring"), value = plan.bring(), rows = 2)
        </fieldset>
      @endfor
    </div>
    <button id="save">${v.t("timetable.save_week")}</button>
  </form>
`)
