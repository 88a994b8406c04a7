@import java.time.DayOfWeek
@import java.time.format.TextStyle
@import java.util.Map
@import org.asunani.notice.Timetable
@import org.asunani.staff.base.input.Fingerprint
@import org.asunani.staff.calendar.timetable.TimetablePages
@import org.asunani.staff.console.StaleForm
@import org.asunani.staff.console.Visit
@param Visit v
@param String name
@param org.asunani.staff.calendar.timetable.Timetables timetables
!{var classes = timetables.classes();}
!{var week = timetables.week(name);}
!{boolean typed = v.form().has("lessons_1");}
!{var locale = v.words().language().locale();}
@template.layout(v = v, title = v.t("timetable.of", name), stylesheet = "content.css", content = @`
  <nav class="tabs" aria-label="${v.t("school.class")}">
    @for(var each : classes)
      <a href="${v.schoolHref("timetable", "class", each.name())}" aria-current="${each.name().equals(name) ? "true" : null}">${each.name()}</a>
    @endfor
  </nav>
  <p class="closing"><a id="import" href="${v.schoolHref("timetable/import")}">${v.t("timetable.import")}</a>
    · <a id="translations" href="${v.schoolHref("translations", "class", name)}">${v.t("rendering.title")}</a></p>

  <h2>${v.t("timetable.changes")}</h2>
  @for(var change : timetables.changes(name).tailMap(v.school().today(v.now())).entrySet())
    !{var day = v.words().day(change.getKey());}
    <article class="card item">
      <div>
        <h3>${day}</h3>
        @template.timetable.plan(v = v, plan = change.getValue())
        @template.timetable.closed(v = v, closed = timetables.closedDay(name, change.getKey()), plan = change.getValue())
        @if(!timetables.isThisYears(name, change.getKey()))
          <p class="hint">${v.t("timetable.next_years")}</p>
        @endif
      </div>
      <div class="actions">
        <a class="button secondary" href="${v.schoolHref("timetable/day", "class", name, "day", change.getKey())}"
           aria-label="${v.t("notice.edit")}: ${day}">${v.t("notice.edit")}</a>
        @template.form.button(action = v.schoolHref("timetable/restore", "class", name), label = v.t("timetable.restore"),
            fields = Map.of("day", change.getKey(), StaleForm.BEGAN_FROM, Fingerprint.of(change.getValue())), style = "danger", about = day)
      </div>
    </article>
  @endfor
  <form method="post" action="${v.schoolHref("timetable", "class", name)}" data-keep="${typed ? "typed" : "saved"}">
    @template.form.once()
    <div class="row pick">
      @template.form.input(v = v, name = "day", type = "date", label = v.t("timetable.day"), value = v.school().today(v.now()).plusDays(1).toString())
      <button id="change-day" class="secondary" formaction="${v.schoolHref("timetable/leave", "class", name)}">${v.t("timetable.change_day")}</button>
    </div>

    <h2>${v.t("timetable.week")}</h2>
    <p class="hint">${v.t("timetable.lessons_hint")}</p>
    @template.form.beganFrom(v = v, form = "week", stored = week, fields = TimetablePages.fields(week),
        theirs = @`@template.timetable.days(v = v, week = week)`)
    <div class="week">
      @for(var weekday : DayOfWeek.values())
        !{var plan = week.getOrDefault(weekday, Timetable.Day.BLANK);}
        <fieldset class="card">
          <legend>${weekday.getDisplayName(TextStyle.FULL, locale)}</legend>
          @template.form.textarea(v = v, name = "lessons_" + weekday.getValue(), label = v.t("timetable.lessons"), value = plan.lessons())
          @template.form.textarea(v = v, name = "bring_" + weekday.getValue(), label = v.t("timetable.bring"), value = plan.bring(), rows = 2)
        </fieldset>
      @endfor
    </div>
    <div class="actions">
      <button id="save">${v.t("timetable.save_week")}</button>
      @if(classes.size() > 1 && !week.isEmpty())
        <button id="copy" class="secondary" formaction="${v.schoolHref("timetable/leave", "class", name, "to", "copy")}">${v.t("timetable.copy")}</button>
      @endif
      @if(typed)
        <a data-discard href="${v.schoolHref("timetable", "class", name)}">${v.t("timetable.discard")}</a>
      @endif
    </div>
  </form>
`)
