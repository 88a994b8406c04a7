@import org.asunani.staff.console.SchoolForms
@import org.asunani.staff.console.Visit
@import java.util.List
@import java.util.Map
@import org.asunani.staff.notice.StoredNotice
@import org.asunani.staff.question.QuestionGroup
@import org.asunani.staff.question.QuestionPages
@param Visit v
@param List<QuestionGroup> groups
@param Map<String, StoredNotice> sources
@template.layout(v = v, title = v.t("question.title"), stylesheet = "teaching.css", content = @`
  <p>${v.t("question.intro", v.school().retentionDays())}</p>
  @for(var group : groups)
    !{var latest = group.latest();}
    <article class="card item">
      <div>
        <h2 class="lines">${latest.text()}</h2>
        @for(var wording : group.wordings().stream().skip(1).toList())<p class="lines">${wording}</p>@endfor
        <p class="facts">
          <span class="tag ${latest.markedWrong() ? "bad" : "warn"}">${v.t(latest.markedWrong() ? "question.wrong" : "question.unanswered")}</span>
          <span>${v.t("question.times", group.questions().size())}</span>
          <span>${String.join(", ", group.classNames())}</span>
          <span class="hint">${v.words().day(latest.day())}</span>
        </p>
        @if(latest.markedWrong())
          <p class="lines">${v.t("question.answer", latest.answer())}</p>
          @for(var key : latest.sourceKeys())
            @if(sources.containsKey(key) && !sources.get(key).withdrawn())
              <p><a href="${SchoolForms.href(v, "notices/edit", "key", key)}">${v.t("question.source", sources.get(key).notice().title())}</a></p>
            @endif
          @endfor
        @endif
      </div>
      <div class="actions">
        <a class="button" href="${SchoolForms.href(v, "notices/new", "question", latest.id())}"
           aria-label="${v.t("question.write")}: ${latest.text()}">${v.t("question.write")}</a>
        @template.form.button(action = SchoolForms.href(v, "questions/dismiss"), label = v.t("question.dismiss"),
            fields = Map.of("questions", QuestionPages.field(group)), about = latest.text())
      </div>
    </article>
  @else
    <p class="card">${v.t("question.none")}</p>
  @endfor
`)
