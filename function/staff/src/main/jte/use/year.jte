@import java.time.LocalDate
@import java.time.YearMonth
@import java.util.List
@import java.util.Optional
@import org.asunani.staff.use.Inactivity
@import org.asunani.staff.use.Use
@import org.asunani.staff.use.YearOfUse
@param org.asunani.staff.console.Visit v
@param YearOfUse year
@param LocalDate today
@param boolean running
@param Optional<LocalDate> countedFrom
@param Optional<LocalDate> loadsFrom
@param List<Inactivity> inactive
!{var words = v.words();}
!{var total = year.total();}
!{int number = year.first().getYear();}
!{var silent = inactive.stream().filter(each -> !each.silent().isEmpty()).toList();}
!{var stale = inactive.stream().filter(Inactivity::stale).toList();}
@template.layout(v = v, title = v.t("use.title"), stylesheet = "figures.css", content = @`
  <div class="use">
    <p id="period"><strong>${v.t("use.period", words.month(year.first()), words.month(year.last()))}</strong> ${v.t("use.as_of", words.day(today))}</p>
    <div class="actions">
      <nav class="months" aria-label="${v.t("use.years")}">
        <a rel="prev" href="/use?year=${number - 1}">‹ ${v.t("use.earlier")}</a>
        @if(!running)
          <a rel="next" href="/use?year=${number + 1}">${v.t("use.later")} ›</a>
        @endif
      </nav>
      <a id="use-file" href="/use/months.csv?year=${number}">${v.t("use.file")}</a>
    </div>
    <dl class="figures">
      @template.spend.figure(label = v.t(Use.Kind.OPENED.label()), value = words.number(total.count(Use.Kind.OPENED)))
      @template.spend.figure(label = v.t(Use.Kind.ANSWERED.label()), value = words.number(total.count(Use.Kind.ANSWERED)))
      @template.spend.figure(label = v.t("spend.spent"), value = words.money(total.spent()))
      @template.spend.figure(label = v.t("use.per_answer"), value = total.perAnswer().map(words::money).orElse("–"))
      @template.spend.figure(label = v.t("use.refused"), value = words.number(total.refused()))
    </dl>

    <h2>${v.t("use.by_month")}</h2>
    @template.table(label = v.t("use.by_month"), content = @`
      @template.use.head(v = v, first = v.t("spend.month"))
      <tbody>
        @for(var month : year.months())
          @if(!month.isAfter(YearMonth.from(today)))
            <tr><th scope="row" class="nowrap">${words.month(month)}</th>@template.use.cells(words = words, use = year.in(month))</tr>
          @endif
        @endfor
        <tr class="sum"><th scope="row">${v.t("use.total")}</th>@template.use.cells(words = words, use = total)</tr>
      </tbody>
    `)
    @if(total.refused() > 0)
      <h2>${v.t("use.by_reason")}</h2>
      <dl class="figures reasons">
        @for(var kind : Use.Kind.REFUSALS)
          @if(total.count(kind) > 0)
            @template.spend.figure(label = v.t(kind.label()), value = words.number(total.count(kind)))
          @endif
        @endfor
      </dl>
    @endif

    <p id="schools">
      ${v.t("use.schools", words.number(year.schools().size()))}
      @if(running)
        ${v.t("use.inactive", silent.size(), stale.size())}
      @endif
    </p>
    <p><small>${v.t("use.opened_means")}
      ${loadsFrom.map(day -> v.t("use.loads_from", words.day(day))).orElse("")}
      ${v.t("use.notes")}
      ${countedFrom.isPresent() ? v.t("use.counted_from", words.day(countedFrom.get())) : v.t("use.counted_always")}</small></p>

    <h1 class="appendix only-print">${v.t("use.appendix", v.t("use.period", words.month(year.first()), words.month(year.last())))}</h1>
    @if(running)
      <h2>${v.t("use.silent")}</h2>
      <p>${v.t(silent.isEmpty() ? "use.none_silent" : "use.silent_means", Inactivity.SILENT_SCHOOL_DAYS)}
        ${loadsFrom.map(day -> v.t("use.silent_from", words.day(day))).orElse("")}</p>
      @if(!silent.isEmpty())
        @template.table(label = v.t("use.silent"), content = @`
          <thead><tr><th>${v.t("school.school")}</th><th>${v.t("use.silent")}</th><th>${v.t("use.last_use")}</th></tr></thead>
          <tbody id="silent">
            @for(var each : silent)
              <tr>
                <th scope="row">${v.nameOf(each.school())}</th>
                <td>${v.t("use.of_classes", each.silent().size(), each.classes(), String.join(", ", each.silent()))}</td>
                <td>${each.lastUse() == null ? v.t("use.never") : words.day(each.lastUse())}</td>
              </tr>
            @endfor
          </tbody>
        `)
      @endif
      <h2>${v.t("use.stale")}</h2>
      <p>${v.t(stale.isEmpty() ? "use.none_stale" : "use.stale_means", Inactivity.STALE_SCHOOL_DAYS)}</p>
      @if(!stale.isEmpty())
        @template.table(label = v.t("use.stale"), content = @`
          <thead><tr><th>${v.t("school.school")}</th><th>${v.t("use.last_notice")}</th></tr></thead>
          <tbody id="stale">
            @for(var each : stale)
              <tr>
                <th scope="row">${v.nameOf(each.school())}</th>
                <td>${each.lastNotice() == null ? v.t("use.never") : words.day(each.lastNotice())}</td>
              </tr>
            @endfor
          </tbody>
        `)
      @endif
    @endif

    <h2>${v.t("use.by_school")}</h2>
    <p class="no-print">${v.t("use.days_hint")}</p>
    @template.table(label = v.t("use.by_school"), content = @`
      @template.use.head(v = v, first = v.t("school.school"))
      <tbody>
        @for(var school : year.schools())
          <tr>
            <th scope="row">
              @if(year.isOpen(school))
                <a href="/use/schools/${school.id().value()}/days.csv?year=${number}">${v.nameOf(school)}</a>
              @else
                ${v.t("use.closed", school.name())}
              @endif
            </th>
            @template.use.cells(words = words, use = year.of(school))
          </tr>
        @endfor
      </tbody>
    `)
  </div>
`)
