@import java.time.LocalDate
@import java.util.LinkedHashMap
@import java.util.List
@import java.util.stream.Collectors
@import org.asunani.notice.Timetable.Day
@import org.asunani.staff.calendar.timetable.DayChange
@import org.asunani.staff.calendar.timetable.file.TimetableFile
@import org.asunani.staff.console.PreviewFlow
@param org.asunani.staff.console.Visit v
@param TimetableFile file
@param List<DayChange> changes
<%-- The days whose lessons a holiday or a closure would hide. --%>
@param List<DayChange> onDaysOff
<%-- The classes of which the file says nothing. --%>
@param List<String> others
@param java.util.Optional<org.asunani.staff.base.text.Message> personal
!{var byClass = changes.stream().collect(Collectors.groupingBy(DayChange::className, LinkedHashMap::new, Collectors.toList()));}
@template.layout(v = v, title = v.t("timetable.preview"), stylesheet = "content.css", content = @`
  <p>${v.t("timetable.preview_count", file.classes().size(), changes.size())}</p>
  @if(!others.isEmpty())
    <p>${v.t("timetable.not_in_file", String.join(", ", others))}</p>
  @endif
  @for(var remark : file.remarks())
    <p class="banner warn">${v.t(remark)}</p>
  @endfor
  @if(!file.prose().isEmpty() && changes.stream().anyMatch(change -> change.when() instanceof LocalDate))
    <p class="banner warn">${v.t("grid.prose_left_out")}</p>
  @endif
  @for(var each : byClass.entrySet())
    <section class="card">
      <h2>${each.getKey()}</h2>
      <dl class="days">
        @for(var change : each.getValue())
          <dt>${change.whenIn(v.words())}</dt>
          <dd>
            @if(change.isBackToUsual())
              <p>${v.t("grid.back_to_usual")}</p>
            @else
              @template.timetable.plan(v = v, plan = change.after())
            @endif
            @template.timetable.closed(v = v, closed = change.closed(), plan = change.after())
            @if(!change.before().equals(Day.BLANK))
              <div class="former"><strong>${v.t("timetable.until_now")}</strong> @template.timetable.plan(v = v, plan = change.before())</div>
            @endif
          </dd>
        @endfor
      </dl>
    </section>
  @endfor
  <form method="post" action="${v.schoolHref("timetable/import/apply")}" enctype="multipart/form-data">
    @template.form.once()
    @if(!onDaysOff.isEmpty())
      !{var days = onDaysOff.stream().map(day -> day.className() + " " + day.whenIn(v.words()) + " (" + day.closed().reasons() + ")").toList();}
      @template.form.checkbox(v = v, name = "despite_days_off", label = v.t("grid.despite_days_off"), hint = String.join(", ", days))
    @endif
    @template.notice.personal(v = v, warning = personal.map(v::t).orElse(""))
    <div class="actions">
      @if(!changes.isEmpty() || !onDaysOff.isEmpty())
        @template.form.confirm(label = v.t("timetable.apply"), carried = PreviewFlow.carry(PreviewFlow.file(v.form())), shown = List.of(changes, onDaysOff))
      @endif
      <a href="${v.schoolHref("timetable/import")}">${v.t("console.cancel")}</a>
    </div>
  </form>
`)
