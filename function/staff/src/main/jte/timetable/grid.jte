@import java.time.LocalDate
@import java.util.List
@import org.asunani.staff.calendar.timetable.DayChange
@import org.asunani.staff.calendar.timetable.GridForm
<%-- Goes inside a form: whole weeks of days by periods, as GridForm reads them. --%>
@param org.asunani.staff.console.Visit v
@param org.asunani.staff.calendar.timetable.Timetables timetables
@param List<DayChange> days
<%-- Whether a date that has a plan of its own gets a button that puts it back. --%>
@param boolean restorable = false
!{var grid = new GridForm(v.form());}
!{int periods = grid.periods(days);}
!{var values = grid.fields(days, DayChange::after);}
!{var stored = grid.fields(days, DayChange::before);}
<script type="module" src="/assets/grid.js"></script>
<%-- Enter presses a form's first button, which must not be one day's. --%>
<button class="unseen" tabindex="-1" aria-hidden="true"></button>
@template.form.beganFrom(v = v, stored = GridForm.stored(days), fields = stored, theirs = @`
  <dl class="days">
    @for(var day : days)
      @if(!day.before().equals(org.asunani.notice.Timetable.Day.BLANK))
        <dt>${day.whenIn(v.words())}</dt>
        <dd>@template.timetable.plan(v = v, plan = day.before())</dd>
      @endif
    @endfor
  </dl>
`)
@for(var week : com.google.common.collect.Lists.partition(days, 7))
  <div class="grid" data-too-large="${v.t("week.range_too_large")}">
    <div class="labels" aria-hidden="true">
      <div></div>
      <div class="lessons">
        @for(int period = 1; period <= periods + GridForm.SPARE_PERIODS; period++)
          <span class="${period > periods ? "spare" : null}">${period}</span>
        @endfor
      </div>
      @for(var field : GridForm.ROWS)<span>${v.t("timetable." + field)}</span>@endfor
    </div>
    @for(var day : week)
      !{var when = day.when();}
      !{var date = when instanceof LocalDate it ? it : null;}
      !{var title = date == null ? day.whenIn(v.words()) : v.words().shortDay(date);}
      !{boolean locked = date != null && !timetables.canChange(date);}
      !{var closed = day.closed();}
      <div role="group" aria-labelledby="${GridForm.name("day", when)}"
           class="day${grid.isSpare(day) ? " spare" : ""}${locked ? " locked" : ""}${timetables.today().equals(date) ? " today" : ""}${day.isOverridden() && !day.after().equals(day.before()) ? " doubted" : ""}">
        <div class="head">
          <h2 id="${GridForm.name("day", when)}">${title}</h2>
          @if(!closed.closures().isEmpty())
            !{var despite = GridForm.name("despite", when);}
            <p class="tag warn">${closed.reasons()}</p>
            <label class="choice">
              <input type="hidden" name="${despite}" value="" disabled="${locked}">
              <input class="despite" id="${despite}" name="${despite}" type="checkbox" value="${closed.boxValue()}" disabled="${locked}"
                     checked="${v.value(despite, values.get(despite)).equals(closed.boxValue())}">
              ${v.t("week.despite")}
            </label>
          @endif
        </div>
        <div class="lessons">
          @for(int period = 1; period <= periods + GridForm.SPARE_PERIODS; period++)
            @template.timetable.cell(v = v, name = GridForm.name("lesson" + period, when), day = title, label = v.t("week.period", period),
                values = values, stored = stored, locked = locked, spare = period > periods)
          @endfor
        </div>
        @for(var field : GridForm.ROWS)
          @template.timetable.cell(v = v, name = GridForm.name(field, when), day = title, label = v.t("timetable." + field),
              values = values, stored = stored, locked = locked, lines = !field.equals("ends"), kind = field)
        @endfor
        <div class="foot">
          @if(date != null && (!locked || day.after().noSchool()))
            !{var off = GridForm.name("off", when);}
            <label class="choice">
              <input type="hidden" name="${off}" value="false" disabled="${locked}">
              <input class="off" id="${off}" name="${off}" type="checkbox" value="true" disabled="${locked}"
                     checked="${v.value(off, values.get(off)).equals("true")}">
              ${v.t("week.off")}
            </label>
          @endif
          @if(restorable && !locked && !day.before().equals(timetables.usual(day.className(), date)))
            <button class="secondary" name="usual" value="${date.toString()}"
                    aria-label="${v.t("timetable.restore")}: ${title}">${v.t("timetable.restore")}</button>
          @endif
        </div>
      </div>
    @endfor
  </div>
@endfor
<label class="choice tick"><input id="more" type="checkbox">${v.t("week.more")}</label>
<p class="hint keys">${v.t("week.keys")}</p>
