@import org.asunani.staff.base.address.ConsolePaths
@import org.asunani.staff.base.text.Message
@import org.asunani.staff.lifecycle.year.DueYear
@import org.asunani.staff.lifecycle.year.NewYearPages
@param org.asunani.staff.console.Visit v
@param java.util.List<DueYear> all
!{var ready = all.stream().filter(due -> !due.isStarted() && !due.isFarOff(v.now()) && !due.isNewAmong(all)).toList();}
@template.layout(v = v, title = v.t("year.title"), content = @`
  <p>${v.t("year.all_hint")}</p>
  @if(all.isEmpty())
    <p>${v.t("console.none")}</p>
  @else
    @if(!ready.isEmpty())
      <p><a id="tick-ready" href="${NewYearPages.ALL}?tick=ready">${v.t("year.tick_ready", ready.size())}</a></p>
    @endif
    <form method="post" action="${NewYearPages.ALL}/check">
      @template.form.once()
      <%-- Needs no fingerprint: it only leads to the check page. --%>
      @for(var due : all)
        !{var school = due.school();}
        !{var year = due.year();}
        !{var box = "start-" + school.id().value();}
        <section class="card">
          @if(due.isStarted())
            <p><strong>${school.name()} (${school.id().value()})</strong> <span class="tag good">${v.t("year.is_started", Message.year(year))}</span></p>
          @else
            <div class="field choice">
              <input id="${box}" type="checkbox" name="school" value="${school.id().value()}" checked="${v.query().has("tick") && ready.contains(due)}">
              <label for="${box}">${school.name()} (${school.id().value()}): ${v.t(Message.year(year))}</label>
            </div>
            @if(due.isNewAmong(all))
              <p><span class="tag warn">${v.t("year.passed_over")}</span></p>
            @elseif(due.isEarly(v.now()))
              <p class="hint">${v.t("year.early", v.words().day(year.firstDay()))}</p>
            @endif
          @endif
          <a href="${ConsolePaths.newYear(school.id())}" aria-label="${v.t("year.details")}: ${v.nameOf(school)}">${v.t("year.details")}</a>
        </section>
      @endfor
      @if(!all.stream().allMatch(DueYear::isStarted))
        <button id="check-all">${v.t("year.check")}</button>
      @endif
    </form>
  @endif
`)
