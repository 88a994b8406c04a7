@import java.time.DayOfWeek
@import java.util.Map
@import org.asunani.notice.Timetable.Day
@param org.asunani.staff.console.Visit v
@param String name
@param Map<String, Map<DayOfWeek, Day>> weeks
!{var week = weeks.getOrDefault(name, Map.of());}
!{var ticked = v.form().texts("to");}
@template.layout(v = v, title = v.t("timetable.copy_of", name), stylesheet = "content.css", content = @`
  <form class="card narrow" method="post" action="${v.schoolHref("timetable/copy", "class", name)}">
    @template.form.once()
    @template.form.beganFrom(v = v, stored = weeks, theirs = @`
      @for(var each : ticked)
        <h3>${each}</h3>
        @template.timetable.days(v = v, week = weeks.getOrDefault(each, Map.of()))
      @endfor
    `)
    @template.timetable.days(v = v, week = week)
    <fieldset id="to">
      <legend>${v.t("timetable.copy_to")}</legend>
      <p class="hint">${v.t("timetable.copy_hint")}</p>
      @for(var other : weeks.entrySet())
        @if(!other.getKey().equals(name))
          <label class="choice tick">
            <input type="checkbox" name="to" value="${other.getKey()}" checked="${ticked.contains(other.getKey())}">
            <span>${other.getKey()}
            @if(!other.getValue().isEmpty())
              <small>${v.t(other.getValue().equals(week) ? "timetable.same_week" : "timetable.has_week")}</small>
            @endif
            </span>
          </label>
        @endif
      @endfor
    </fieldset>
    <div class="actions closing">
      <button id="save">${v.t("timetable.copy_now")}</button>
      <a href="${v.schoolHref("timetable", "class", name)}">${v.t("console.cancel")}</a>
    </div>
  </form>
`)
