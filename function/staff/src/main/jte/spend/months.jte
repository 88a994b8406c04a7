@import java.time.YearMonth
@param org.asunani.staff.console.Visit v
@param String path
@param YearMonth month
@param YearMonth present
<nav class="months" aria-label="${v.t("spend.months")}">
  <a rel="prev" href="${path}?month=${month.minusMonths(1).toString()}">‹ ${v.words().month(month.minusMonths(1))}</a>
  <strong>${v.words().month(month)}</strong>
  @if(month.isBefore(present))
    <a rel="next" href="${path}?month=${month.plusMonths(1).toString()}">${v.words().month(month.plusMonths(1))} ›</a>
  @endif
</nav>
