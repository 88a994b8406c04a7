@import java.util.List
@import java.util.Map
@import org.asunani.staff.console.Visit
@import org.asunani.staff.question.QuestionGroup
@import org.asunani.staff.question.QuestionPages
@param Visit v
@param String only
@param List<QuestionGroup> groups
@param Map<String, Integer> waiting
@param Map<String, String> sources
!{var dismiss = v.schoolHref("questions/dismiss", "class", only);}
!{int all = waiting.values().stream().mapToInt(count -> count).sum();}
!{int listed = groups.stream().mapToInt(group -> group.questions().size()).sum();}
@template.layout(v = v, title = v.t("question.title"), stylesheet = "content.css", content = @`
  @template.forClass(v = v, name = only, page = "questions")
  @template.link.overused(v = v)
  <p>${v.t("question.intro", v.school().retentionDays())}</p>
  @if(!waiting.isEmpty())
    <div class="toolbar">
      <nav class="tabs" aria-label="${v.t("question.by_class")}">
        <a href="${v.schoolHref("questions")}" aria-current="${only.isEmpty() ? "true" : null}">${v.t("question.all_classes", all)}</a>
        @for(var each : waiting.entrySet())
          <a href="${v.schoolHref("questions", "class", each.getKey())}"
             aria-current="${only.equals(each.getKey()) ? "true" : null}">${v.t("question.one_class", each.getKey(), each.getValue())}</a>
        @endfor
      </nav>
      @if(!only.isEmpty() && listed > 1)
        @template.form.button(action = dismiss, label = v.t("question.dismiss_all", listed), style = "danger",
            fields = Map.of("questions", QuestionPages.field(groups)), confirm = v.t("question.confirm_all", listed, only))
      @endif
    </div>
  @endif
  @if(listed < (only.isEmpty() ? all : waiting.getOrDefault(only, 0)))
    <p class="hint">${v.t(only.isEmpty() ? "question.more_by_class" : "question.more_later")}</p>
  @endif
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
          @for(var answer : group.answers())
            <p class="lines"><span class="tag">${String.join(", ", answer.classNames())}</span> ${v.t("question.answer", answer.text())}</p>
            @for(var key : answer.sourceKeys())
              @if(sources.containsKey(key))
                <p><a href="${v.classHref("notices/edit", "key", key)}">${v.t("question.source", sources.get(key))}</a></p>
              @endif
            @endfor
          @endfor
        @endif
      </div>
      <div class="actions">
        <a class="button" href="${v.classHref("notices/new", "question", latest.id())}"
           aria-label="${v.t("question.write")}: ${latest.text()}">${v.t("question.write")}</a>
        @template.form.button(action = dismiss, label = v.t("question.dismiss"),
            fields = Map.of("questions", QuestionPages.field(group)), about = latest.text())
      </div>
    </article>
  @else
    <p class="card">${v.t("question.none")}</p>
  @endfor
`)
