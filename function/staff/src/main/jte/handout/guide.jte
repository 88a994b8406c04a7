@param org.asunani.staff.console.Visit v
<%-- Whether this school's students have a question box. --%>
@param boolean asks
@template.layout(v = v, title = v.t("guide.title"), stylesheet = "handout.css", content = @`
  <div class="actions"><button type="button" data-print>${v.t("sheet.print")}</button></div>
  <article class="card handout">
    <p>${v.t("guide.opening")}</p>
    <ol>
      <li>
        <h2>${v.t("guide.timetable")}</h2>
        <p>@template.handout.place(v, "timetable", "timetable.timetable") ${v.t("guide.timetable_how", v.t("timetable.save_week"), v.t("timetable.import"))}</p>
      </li>
      <li>
        <h2>${v.t("guide.week")}</h2>
        <p>@template.handout.place(v, "week", "week.week") ${v.t("guide.week_how", v.t("week.publish"), v.t("week.save"))}</p>
      </li>
      <li>
        <h2>${v.t("guide.notice")}</h2>
        <p>@template.handout.place(v, "week", "week.week") ${v.t("guide.notice_how", v.t("notice.new"), v.t("notice.publish"), v.t("notice.first"), v.t("notice.due"))}</p>
      </li>
      <li>
        <h2>${v.t("guide.links")}</h2>
        <p>@template.handout.place(v, "links", "sheet.links") ${v.t("guide.links_how", v.t("sheet.preview"), v.t("sheet.create"), v.t("sheet.print"))}</p>
      </li>
      <li>
        <h2>${v.t("guide.letter")}</h2>
        <p>@template.handout.place(v, "letter", "letter.menu") ${v.t("guide.letter_how", v.t("sheet.print"))}</p>
      </li>
    </ol>
    <h2>${v.t("guide.later")}</h2>
    <ul>
      <li>@template.handout.place(v, "week", "week.week") ${v.t("guide.friday", v.t("week.undo"), v.t("week.copy_from"))}</li>
      <li>@template.handout.place(v, "import", "import.import") ${v.t("guide.import", v.t("import.preview"))}</li>
      @if(asks)
        <li>@template.handout.place(v, "names", "masking.names") ${v.t("guide.names")}</li>
        <li>@template.handout.place(v, "questions", "question.questions") ${v.t("guide.questions", v.t("question.write"))}</li>
      @endif
      <li>@template.handout.place(v, "notices", "notice.notices") ${v.t("guide.changes", v.t("notice.edit"), v.t("notice.correct"), v.t("notice.withdraw"))}</li>
      <li>@template.handout.place(v, "week", "week.week") ${v.t("guide.days_off", v.t("closure.add"), v.t("closure.days_off"))}</li>
      <li>@template.handout.place(v, "links", "sheet.links") ${v.t("guide.leak", v.t("sheet.replace"))}</li>
    </ul>
    @if(asks)
      <p>${v.t("guide.calls", v.t("write.role.safeguarding"))}</p>
    @endif
    <p class="hint">${v.t("letter.model_written")}</p>
  </article>
`)
