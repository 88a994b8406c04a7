@import java.util.Objects
@import org.asunani.staff.console.Visit
@import org.asunani.staff.notice.NoticeForm
@import org.asunani.staff.question.QuestionPages
@import org.asunani.staff.school.Audience
@param Visit v
@param org.asunani.notice.Notice notice
@param java.util.Optional<org.asunani.staff.notice.StoredNotice> stored
@param java.util.Optional<org.asunani.staff.question.QuestionGroup> answering
@param java.util.Map<String, String> audiences
@param java.util.Map<String, String> correctable
<%-- The notice that this one is about to correct. --%>
@param java.util.Optional<org.asunani.staff.notice.StoredNotice> corrected
!{var isNew = stored.isEmpty();}
!{var group = answering.orElse(null);}
!{var action = isNew ? v.classHref("notices/new", "question", v.query().text("question")) : v.classHref("notices/edit", "key", notice.key());}
@template.layout(v = v, title = v.t(isNew ? "notice.new" : "notice.editing"), stylesheet = "content.css", content = @`
  <form class="card narrow" method="post" action="${action}" enctype="multipart/form-data">
    @template.form.once()
    @if(group != null)
      <input type="hidden" name="questions" value="${v.value("questions", QuestionPages.field(group))}">
      <section class="banner theirs">
        <h2>${v.t("notice.answering")}</h2>
        @for(var wording : group.wordings())<p class="lines">${wording}</p>@endfor
        <p class="hint">${v.t("notice.asked_by", String.join(", ", group.classNames()))}</p>
      </section>
    @endif
    <input type="hidden" name="key" value="${notice.key()}">
    @if(!isNew)
      @template.form.beganFrom(v = v, stored = stored.get().revision(), theirs = @`
        <h3>${notice.title()}</h3>
        @template.notice.facts(v = v, notice = notice)
        <p class="lines">${notice.body()}</p>
      `)
    @endif
    @template.form.input(v = v, name = "title", label = v.t("notice.title"), value = notice.title(), required = true)
    @template.form.textarea(v = v, name = "body", label = v.t("notice.body"), value = notice.body(), hint = v.t("notice.body_hint"))
    @if(!isNew)@template.notice.stillHolds(v = v, name = "holds", notice = notice)@endif
    @if(corrected.isPresent())@template.notice.stillHolds(v = v, name = "corrected_holds", notice = corrected.get().notice())@endif
    @template.notice.attach(v = v, hasSome = !notice.attachments().isEmpty())
    <div class="row">
      @template.form.select(v = v, name = "audience", label = v.t("notice.audience"), options = audiences, value = Audience.of(notice).value())
      @template.form.input(v = v, name = "first", type = "date", label = v.t("notice.first"), value = Objects.toString(notice.firstDay(), ""))
      @template.form.input(v = v, name = "last", type = "date", label = v.t("notice.last"),
          value = Objects.equals(notice.firstDay(), notice.lastDay()) ? "" : notice.lastDay().toString())
    </div>
    @template.form.input(v = v, name = "due", type = "date", label = v.t("notice.due"), hint = v.t("notice.due_hint"), value = Objects.toString(notice.due(), ""))
    @template.form.select(v = v, name = "school_year", label = v.t("notice.school_year"), hint = v.t("notice.school_year_hint"),
        options = NoticeForm.years(v, notice.schoolYear()), value = Objects.toString(notice.schoolYear(), ""))
    <details open="${!v.problems().isEmpty() || notice.shownFrom() != null || notice.shownUntil() != null || notice.pinned() || notice.corrects() != null}">
      <summary>${v.t("notice.more")}</summary>
      <div class="row roomy">
        @template.form.input(v = v, name = "from", type = "datetime-local", label = v.t("notice.from"), hint = v.t("notice.from_hint"), value = NoticeForm.from(notice, v.school().zone()))
        @template.form.input(v = v, name = "until", type = "date", label = v.t("notice.until"), hint = v.t("notice.until_hint"), value = Objects.toString(notice.shownUntil(), ""))
      </div>
      <p class="hint">${v.t("notice.shared_last_day")}</p>
      @template.form.select(v = v, name = "corrects", label = v.t("notice.corrects"), hint = v.t("notice.corrects_hint"), options = correctable, value = Objects.toString(notice.corrects(), ""))
      @template.form.checkbox(v = v, name = "pinned", label = v.t("notice.pinned"), checked = notice.pinned())
    </details>
    @template.notice.personal(v = v, warning = v.problem("personal"))
    <div class="actions closing">
      <button id="save">${v.t(isNew ? "notice.publish" : "console.save")}</button>
      <a href="${v.weekOr("notices")}">${v.t("console.cancel")}</a>
    </div>
  </form>
`)
