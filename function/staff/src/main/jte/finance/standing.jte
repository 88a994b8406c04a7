@import org.asunani.staff.finance.Outlook.Standing
@param org.asunani.staff.console.Visit v
@param Standing standing
!{var tone = standing == Standing.REACHED ? "bad" : standing.isAtRisk() ? "warn" : standing == Standing.ON_TRACK ? "good" : "";}
<span class="tag ${tone}">${v.t(standing.label())}</span>
