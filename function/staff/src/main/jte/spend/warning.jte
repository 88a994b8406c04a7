@param org.asunani.staff.console.Visit v
@param org.asunani.staff.money.spend.Outlook outlook
@if(outlook.isAtRisk() && !outlook.isOutOfMoney())
  <span class="tag warn">${v.t(outlook.warning().label())}</span>
@endif
