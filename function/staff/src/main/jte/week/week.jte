@import java.time.LocalDate
@import java.util.List
@import java.util.Map
@import org.asunani.staff.base.input.Fingerprint
@import org.asunani.staff.calendar.timetable.DayChange
@import org.asunani.staff.calendar.timetable.Timetables
@import org.asunani.staff.calendar.week.ClassWeeks
@import org.asunani.staff.use.UsePages
@param org.asunani.staff.console.Visit v
@param ClassWeeks weeks
@param List<DayChange> days
@param List<org.asunani.notice.Notice> notices
@param List<org.asunani.staff.question.QuestionGroup> questions
!{var timetables = weeks.timetables();}
!{var name = weeks.name();}
!{var monday = LocalDate.from(days.get(0).when());}
!{var here = v.schoolHref("week", "class", name, "week", monday);}
!{boolean copying = v.query().has("from");}
!{boolean typed = copying || v.form().has(org.asunani.staff.console.StaleForm.BEGAN_FROM);}
!{boolean open = ClassWeeks.weekOf(monday).stream().anyMatch(timetables::canChange);}
!{var earlier = weeks.weeksBefore(monday);}
!{var save = timetables.saves().latest(name, ClassWeeks.weekOf(monday));}
@template.layout(v = v, title = v.t("week.of", name, v.words().shortDay(monday)), stylesheet = "grid.css", content = @`
  @template.notice.attention(v = v)
  <div class="toolbar">
    <nav class="tabs" aria-label="${v.t("week.weeks")}">
      <a id="earlier" href="${v.schoolHref("week", "class", name, "week", monday.minusWeeks(1))}">‹ ${v.t("week.earlier")}</a>
      <a id="current" href="${v.schoolHref("week", "class", name, "week", timetables.today())}"
         aria-current="${ClassWeeks.weekOf(monday).contains(timetables.today()) ? "true" : null}">${v.t("week.current")}</a>
      <a id="later" href="${v.schoolHref("week", "class", name, "week", monday.plusWeeks(1))}">${v.t("week.later")} ›</a>
    </nav>
    @if(timetables.classes().size() > 1)
      <details class="other-class">
        <summary>${v.t("week.other_class")}</summary>
        @template.week.classes(v = v, classes = timetables.classes(), current = name)
      </details>
    @endif
  </div>

  <div class="card ways">
    <form id="plan" method="post" enctype="multipart/form-data" action="${v.schoolHref("week/plan", "class", name, "week", monday)}">
      @template.form.once()
      @template.form.input(v = v, name = "file", type = "file", label = v.t("week.drop"), hint = v.t("week.drop_hint"))
      <details open="${!v.form().text("text").isEmpty()}">
        <summary>${v.t("week.paste")}</summary>
        @template.form.textarea(v = v, name = "text", label = v.t("week.pasted"), rows = 4)
        <button id="read" class="secondary">${v.t("week.read")}</button>
      </details>
      <noscript><button class="secondary">${v.t("week.read")}</button></noscript>
    </form>
    @if(open && !earlier.isEmpty())
      <form id="copy" class="row" method="get" action="${v.schoolHref("week")}">
        <input type="hidden" name="class" value="${name}">
        <input type="hidden" name="week" value="${monday.toString()}">
        @template.form.field(v = v, name = "from", label = v.t("week.copy_from"), hint = v.t("week.copy_hint"), control = @`
          <select id="from" name="from" aria-describedby="from-notes">
            @for(var week : earlier.entrySet())
              <option value="${week.getKey().toString()}" selected="${week.getKey().toString().equals(v.query().text("from"))}">${
                  v.t("week.labelled", v.words().shortDay(week.getKey()), Timetables.numbered(week.getValue()))}</option>
            @endfor
          </select>
        `)
        <button class="secondary">${v.t("week.copy")}</button>
      </form>
    @endif
  </div>

  @if(open && save.isPresent() && !typed)
    <div id="undo" class="actions">
      <span class="hint">${v.t(save.get().plan().dates().isEmpty() ? "week.last_saved" : "week.last_plan", v.words().time(save.get().at(), v.school().zone()))}</span>
      @template.form.button(action = v.schoolHref("week/undo", "class", name, "week", monday), label = v.t("week.undo"),
          fields = Map.of("save", Fingerprint.of(save.get())))
    </div>
  @endif
  @if(copying)<p class="banner warn">${v.t("week.copied")}</p>@endif
  @if(open && !timetables.isInForceOn(monday.plusDays(4)))<p class="banner">${v.t("timetable.next_years")}</p>@endif
  @if(timetables.week(name).isEmpty())
    <p class="hint">${v.t("week.no_usual")} <a href="${v.schoolHref("timetable", "class", name)}">${v.t("timetable.timetable")}</a></p>
  @endif
  <form id="grid" method="post" action="${here}" data-keep="${typed ? "typed" : "saved"}">
    @template.form.once()
    @template.timetable.grid(v = v, timetables = timetables, days = days, restorable = true)
    @template.notice.personal(v = v, warning = v.problem("personal"))
    @if(open)
      <div class="actions saving">
        <button id="save">${v.t("week.save")}</button>
        @if(typed)<a data-discard href="${here}">${v.t("timetable.discard")}</a>@endif
        <span class="error" role="status"></span>
      </div>
    @endif
  </form>

  @template.use.opened(v = v, times = UsePages.openedInSevenDays(v).getOrDefault(name, 0L))
  <div class="columns">
    <section id="notices">
      <h2>${v.t("week.notices")}</h2>
      <div class="card">
        <ul class="links">
          @for(var notice : notices)
            <li><a href="${v.schoolHref("notices/read", "key", notice.key())}">${notice.title()}</a>
              @template.notice.facts(v = v, notice = notice)</li>
          @else
            <li class="hint">${v.t("week.no_notices")}</li>
          @endfor
        </ul>
        <div class="actions closing">
          <a id="new-notice" class="button secondary" href="${v.schoolHref("notices/new", "class", name)}">${v.t("notice.new")}</a>
          <a id="import" href="${v.schoolHref("import", "class", name)}">${v.t("import.import")}</a>
          <a id="closures" href="${v.schoolHref("closures", "class", name)}">${v.t("closure.days_off")}</a>
          <a id="links" href="${v.schoolHref("links", "class", name)}">${v.t("sheet.links")}</a>
        </div>
      </div>
    </section>
    <section id="questions">
      <h2>${v.t("question.title")}</h2>
      <div class="card">
        <ul class="links">
          @for(var group : questions.stream().limit(5).toList())
            <li><span class="lines">${group.latest().text()}</span>
              <a href="${v.schoolHref("notices/new", "class", name, "question", group.latest().id())}"
                 aria-label="${v.t("question.write")}: ${group.latest().text()}">${v.t("question.write")}</a></li>
          @else
            <li class="hint">${v.t("question.none")}</li>
          @endfor
        </ul>
        @if(!questions.isEmpty())
          <p class="closing"><a href="${v.schoolHref("questions", "class", name)}">${v.t("week.all_questions", questions.size())}</a></p>
        @endif
      </div>
    </section>
  </div>
`)
