@import java.util.List
@import org.asunani.staff.calendar.timetable.DayChange
@param org.asunani.staff.console.Visit v
@param String name
@param org.asunani.staff.calendar.timetable.Timetables timetables
@param List<DayChange> days
!{boolean typed = !v.problems().isEmpty();}
!{var here = v.schoolHref("timetable", "class", name);}
@template.layout(v = v, title = v.t("timetable.of", name), stylesheet = "grid.css", content = @`
  <nav class="tabs" aria-label="${v.t("school.class")}">
    @for(var each : timetables.classes())
      <a href="${v.schoolHref("timetable", "class", each.name())}" aria-current="${each.name().equals(name) ? "true" : null}">${each.name()}</a>
    @endfor
  </nav>
  <p class="closing">${v.t("timetable.week_hint")}</p>
  <p><a id="import" href="${v.schoolHref("timetable/import")}">${v.t("timetable.import")}</a>
    @if(timetables.classes().size() > 1 && !timetables.week(name).isEmpty())
      · <a id="copy" href="${v.schoolHref("timetable/copy", "class", name)}">${v.t("timetable.copy")}</a>
    @endif
    · <a id="translations" href="${v.schoolHref("translations", "class", name)}">${v.t("rendering.title")}</a></p>
  <form id="grid" method="post" action="${here}" data-keep="${typed ? "typed" : "saved"}">
    @template.form.once()
    @template.timetable.grid(v = v, timetables = timetables, days = days)
    <div class="actions saving">
      <button id="save">${v.t("timetable.save_week")}</button>
      @if(typed)<a data-discard href="${here}">${v.t("timetable.discard")}</a>@endif
      <span class="error" role="status"></span>
    </div>
  </form>
`)
