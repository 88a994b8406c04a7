@param org.asunani.staff.console.Visit v
@param org.asunani.staff.calendar.closure.ClosureOffer offer
@for(var old : offer.replaces())
  <span class="tag warn">${v.t("closure.in_place_of", old.days().daysIn(v.words()))}</span>
@endfor
