@import java.time.YearMonth
@import java.util.List
@import java.util.function.Function
@import java.util.stream.Collectors
@import org.asunani.money.Money
@import org.asunani.staff.base.address.ConsolePaths
@import org.asunani.staff.money.Outlook
@import org.asunani.staff.money.ceiling.Budget
@param org.asunani.staff.console.Visit v
@param Budget budget
@param YearMonth month
@param YearMonth present
@param List<Outlook> schools
@param boolean allPaused
!{var words = v.words();}
!{Function<Function<Outlook, Money>, String> total = figure -> words.money(schools.stream().map(figure).reduce(Money.ZERO, Money::plus));}
@template.layout(v = v, title = v.t("finance.title"), stylesheet = "finance.css", content = @`
  @if(allPaused)
    <p class="banner bad">${v.t("admin.all_paused")}</p>
  @endif
  <section id="year">
    <header>
      <h2>${v.t("ceiling.fiscal_year", budget.year().label())}</h2>
      <a class="no-print" href="${ConsolePaths.CEILING}">${v.t("ceiling.change")}</a>
    </header>
    !{var forecasts = schools.stream().collect(Collectors.toMap(one -> one.spend().school().id(), Outlook::forecast));}
    @template.finance.year(v = v, budget = budget, forecast = month.equals(present) ? budget.forecast(present, forecasts) : null)
  </section>
  <h2 class="only-print">${words.month(month)}</h2>
  <div class="actions">
    @template.finance.months(v = v, path = "/finance", month = month, present = present)
    <a id="statement" href="/finance/statement.csv?month=${month.toString()}">${v.t("finance.statement")}</a>
  </div>
  <dl class="figures">
    @template.finance.figure(label = v.t("finance.spent"), value = total.apply(one -> one.spend().spent()),
        note = v.t("finance.of_which_estimated", total.apply(one -> one.spend().estimated())))
    @template.finance.figure(label = v.t("finance.answers"), value = total.apply(one -> one.spend().answers()))
    @template.finance.figure(label = v.t("finance.renderings"), value = total.apply(one -> one.spend().renderings()))
    @template.finance.figure(label = v.t("finance.limit"), value = total.apply(one -> one.spend().limit()))
    @template.finance.figure(label = v.t("finance.forecast"), value = total.apply(Outlook::forecast))
    @template.finance.figure(label = v.t("finance.questions"), value = words.number(schools.stream().mapToLong(one -> one.spend().questions()).sum()))
    @template.finance.figure(label = v.t("finance.at_risk"), value = words.number(schools.stream().filter(Outlook::isAtRisk).count()),
        note = v.t("finance.of_schools", words.number(schools.size())))
  </dl>
  <div class="schools">@template.table(label = v.t("admin.schools"), content = @`
    <thead>
      <tr>
        <th>${v.t("school.school")}</th>
        <th>${v.t("status.title")}</th>
        <th class="number">${v.t("finance.spent")}</th>
        <th class="number">${v.t("finance.limit")}</th>
        <th>${v.t("finance.used")}</th>
        <th class="number">${v.t("finance.held")}</th>
        <th class="number">${v.t("finance.left")}</th>
        <th class="number">${v.t("finance.questions")}</th>
        <th class="number">${v.t("finance.forecast")}</th>
        <th class="number">${v.t("finance.fiscal_year")}</th>
        <th class="number">${v.t("finance.renderings")}</th>
      </tr>
    </thead>
    <tbody>
      @for(var one : schools)
        !{var spend = one.spend();}
        !{long percent = (long) (100 * one.shareOfLimit(spend.spent()));}
        <tr>
          <th scope="row"><a href="${ConsolePaths.spending(spend.school().id())}?month=${month.toString()}">${v.nameOf(spend.school())}</a></th>
          <td>@template.status.tags(v = v, status = one.status()) @template.finance.warning(v = v, outlook = one)</td>
          <td class="number">${words.money(spend.spent())}</td>
          <td class="number">${words.money(spend.limit())}</td>
          <td class="nowrap"><meter aria-hidden="true" max="100" low="79" high="98" optimum="0" value="${percent}"></meter> ${percent}%</td>
          <td class="number">${words.money(spend.held())}</td>
          <td class="number">${words.money(spend.left())}</td>
          <td class="number">${words.number(spend.questions())}</td>
          <td class="number">${words.money(one.forecast())}</td>
          <td class="number">${words.money(one.fiscalYear())}</td>
          <td class="number">${words.money(spend.renderings())}</td>
        </tr>
      @endfor
    </tbody>
  `)</div>
  @template.finance.notes(v = v)
`)
