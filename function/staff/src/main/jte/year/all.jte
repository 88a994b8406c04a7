@import org.asunani.staff.shared.text.Message
@import java.util.List
@import org.asunani.staff.admin.year.NewYearPages
@param org.asunani.staff.console.Visit v
@param List<NewYearPages.Line> lines
@template.layout(v = v, title = v.t("year.title"), content = @`
  <p>${v.t("year.all_hint")}</p>
  <p class="hint">${v.t("year.keeps")}</p>
  @if(lines.isEmpty())
    <p>${v.t("console.none")}</p>
  @else
    <form method="post" action="${NewYearPages.ALL}">
      @template.form.once()
      <%-- Needs no fingerprint: each box names its year, which starts only once. --%>
      @for(var line : lines)
        !{var school = line.due().school();}
        !{var year = line.due().year();}
        !{var preview = line.preview();}
        !{var box = "start-" + school.id().value();}
        <section class="card">
          @if(preview == null)
            <p><strong>${school.name()} (${school.id().value()})</strong> <span class="tag good">${v.t("year.is_started", Message.year(year))}</span></p>
          @else
            <div class="field choice">
              <input id="${box}" type="checkbox" name="school" value="${line.choice()}"
                     checked="${v.problems().isEmpty() ? !line.passedOver() : v.form().texts("school").contains(line.choice())}">
              <label for="${box}">${school.name()} (${school.id().value()}): ${v.t(Message.year(year))}</label>
            </div>
            @if(line.passedOver())
              <p><span class="tag warn">${v.t("year.passed_over")}</span></p>
            @elseif(preview.isEarly(v.now()))
              <p class="hint">${v.t("year.early", v.words().day(year.firstDay()))}</p>
            @endif
            <p class="hint">${String.join(" · ", preview.ending().stream().map(v::t).toList())}</p>
            @if(!preview.classesWithoutLink().isEmpty())
              <p><span class="tag warn">${v.t("year.count_without_link", preview.classesWithoutLink().size())}</span></p>
            @endif
          @endif
          <a href="${NewYearPages.href(school.id())}" aria-label="${v.t("year.details")}: ${v.nameOf(school)}">${v.t("year.details")}</a>
        </section>
      @endfor
      @if(lines.stream().anyMatch(line -> line.preview() != null))
        <button id="start-all" class="danger">${v.t("year.start_chosen")}</button>
      @endif
    </form>
  @endif
`)
