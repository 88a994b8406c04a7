@import java.util.LinkedHashMap
@import java.util.List
@import java.util.stream.Collectors
@import org.asunani.notice.Timetable.Day
@import org.asunani.staff.base.input.Fingerprint
@import org.asunani.staff.calendar.timetable.DayChange
@import org.asunani.staff.calendar.timetable.file.TimetableFile
@import org.asunani.staff.console.SchoolForms
@param org.asunani.staff.console.Visit v
@param TimetableFile file
@param List<DayChange> changes
<%-- The classes of which the file says nothing. --%>
@param List<String> others
@param String encoded
!{var byClass = changes.stream().collect(Collectors.groupingBy(DayChange::className, LinkedHashMap::new, Collectors.toList()));}
@template.layout(v = v, title = v.t("timetable.preview"), stylesheet = "content.css", content = @`
  <p>${v.t("timetable.preview_count", file.classes().size(), changes.size())}</p>
  @if(!others.isEmpty())
    <p>${v.t("timetable.not_in_file", String.join(", ", others))}</p>
  @endif
  @for(var remark : file.remarks())
    <p class="banner warn">${v.t(remark)}</p>
  @endfor
  @for(var each : byClass.entrySet())
    <section class="card">
      <h2>${each.getKey()}</h2>
      <dl class="days">
        @for(var change : each.getValue())
          <dt>${change.whenIn(v.words())}</dt>
          <dd>
            @template.timetable.plan(v = v, plan = change.after())
            @template.timetable.closed(v = v, closed = change.closed(), plan = change.after())
            @if(!change.before().equals(Day.BLANK))
              <div class="former"><strong>${v.t("timetable.until_now")}</strong> @template.timetable.plan(v = v, plan = change.before())</div>
            @endif
          </dd>
        @endfor
      </dl>
    </section>
  @endfor
  <form class="actions" method="post" action="${SchoolForms.href(v, "timetable/import/apply")}" enctype="multipart/form-data">
    @template.form.once()
    @if(!changes.isEmpty())
      <input type="hidden" name="${SchoolForms.BEGAN_FROM}" value="${Fingerprint.of(changes)}">
      <input type="hidden" name="content" value="${encoded}">
      <button id="apply">${v.t("timetable.apply")}</button>
    @endif
    <a href="${SchoolForms.href(v, "timetable/import")}">${v.t("console.cancel")}</a>
  </form>
`)
