@import org.asunani.money.Money
@param org.asunani.staff.console.Visit v
@param org.asunani.staff.money.spend.Chart chart
!{var words = v.words();}
!{var spend = chart.outlook().spend();}
<svg class="chart" role="img" aria-label="${v.t("spend.chart")}">
  @for(var day : chart.days())
    !{int number = day.date().getDayOfMonth();}
    <g>
      <title>${words.day(day.date())}: ${words.money(day.spent())}</title>
      <rect class="total" x="${chart.x(number - 0.9)}" width="${chart.x(0.8)}" y="${chart.y(day.total())}" height="${chart.height(day.total())}"></rect>
      <rect class="day" x="${chart.x(number - 0.9)}" width="${chart.x(0.8)}" y="${chart.y(day.total())}" height="${chart.height(day.spent())}"></rect>
    </g>
  @endfor
  @for(int number = 1; number <= chart.length(); number += 7)
    <text class="date" x="${chart.x(number - 0.5)}" y="98%">${number}</text>
  @endfor
  <line class="axis" x2="100%" y1="${chart.y(Money.ZERO)}" y2="${chart.y(Money.ZERO)}"></line>
  @if(chart.days().size() < chart.length())
    <line class="forecast" x1="${chart.x(chart.days().size())}" y1="${chart.y(spend.spent())}" x2="100%" y2="${chart.y(chart.outlook().forecast())}"></line>
  @endif
  <line class="limit" x2="100%" y1="${chart.y(spend.limit())}" y2="${chart.y(spend.limit())}"></line>
  <text class="limit" y="${chart.y(spend.limit())}" dy="-6">${v.t("spend.limit")} ${words.money(spend.limit())}</text>
</svg>
<ul class="legend hint">
  <li class="day">${v.t("spend.chart_day")}</li>
  <li class="total">${v.t("spend.chart_total")}</li>
  <li class="forecast">${v.t("spend.forecast")}</li>
</ul>
<details>
  <summary>${v.t("spend.days")}</summary>
  @template.table(label = v.t("spend.days"), content = @`
    <thead>
      <tr>
        <th>${v.t("spend.day")}</th><th class="number">${v.t("spend.spent")}</th>
        <th class="number">${v.t("spend.questions")}</th><th class="number">${v.t("spend.running_total")}</th>
      </tr>
    </thead>
    <tbody>
      @for(var day : chart.days())
        <tr>
          <th scope="row">${words.day(day.date())}</th><td class="number">${words.money(day.spent())}</td>
          <td class="number">${words.number(day.questions())}</td><td class="number">${words.money(day.total())}</td>
        </tr>
      @endfor
    </tbody>
  `)
</details>
