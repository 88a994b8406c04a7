@import java.time.LocalDate
@import java.util.List
@import org.asunani.notice.Notice
@import org.asunani.staff.base.text.Message
@param org.asunani.staff.console.Visit v
@param org.asunani.staff.calendar.week.ClassWeeks weeks
@param List<LocalDate> dates
@param List<org.asunani.staff.calendar.timetable.DayChange> days
@param List<Message> remarks
@param boolean revises
@param Notice notice
@param List<Notice> earlier
@param java.util.Optional<Message> personal
!{var name = weeks.name();}
!{var last = dates.get(dates.size() - 1);}
@template.layout(v = v, title = v.t("week.check", name, v.words().day(dates.get(0)), v.words().shortDay(last)), stylesheet = "grid.css", content = @`
  <p>${v.t("week.check_hint")} @if(revises)<strong>${v.t("week.revises")}</strong>@endif</p>
  @for(var remark : remarks)<p class="banner warn">${v.t(remark)}</p>@endfor
  @for(var day : days)
    @if(day.isOverridden() && dates.contains(LocalDate.from(day.when())))
      <p class="banner warn overridden">${v.t("week.plan_on_day_off", day.whenIn(v.words()), day.closed().reasons())}</p>
    @endif
  @endfor
  @if(!weeks.timetables().isInForceOn(last))<p class="banner">${v.t("timetable.next_years")}</p>@endif
  <form id="grid" method="post" action="${v.schoolHref("week/publish", "class", name)}" data-keep="typed">
    @template.form.once()
    <input type="hidden" name="planned" value="${com.google.common.base.Joiner.on(' ').join(dates)}">
    @template.timetable.grid(v = v, timetables = weeks.timetables(), days = days)
    @if(!notice.body().isEmpty() || v.form().has("with_notice"))
      <section id="prose" class="card narrow">
        @template.form.checkbox(v = v, name = "with_notice", label = v.t("week.with_notice", name), checked = true,
            hint = v.t("week.notice_until", v.words().day(notice.shownUntil())))
        @template.form.input(v = v, name = "title", label = v.t("notice.title"), value = notice.title())
        @template.form.textarea(v = v, name = "body", label = v.t("notice.body"), value = notice.body())
        @for(var old : earlier)
          <label class="choice tick">
            <input type="checkbox" name="replaces" value="${old.key()}"
                   checked="${!v.form().has("planned") || v.form().texts("replaces").contains(old.key())}">
            ${v.t(old.attachments().isEmpty() ? "week.replaces" : "week.replaces_original", old.title())}
          </label>
        @endfor
      </section>
    @endif
    @template.notice.personal(v = v, warning = personal.map(v::t).orElse(v.problem("personal")))
    <%-- It does not float, so that nobody publishes the prose without passing it. --%>
    <div class="actions">
      <button id="save">${v.t("week.publish")}</button>
      <a data-discard href="${v.schoolHref("week", "class", name, "week", dates.get(0))}">${v.t("console.cancel")}</a>
      <span class="error" role="status"></span>
    </div>
  </form>
`)
