@import org.asunani.staff.lifecycle.year.CarriedOver
@param org.asunani.staff.console.Visit v
@if(CarriedOver.isOffered(v.school(), v.now()))
  <p class="banner">${v.t("year.offer")} <a href="${v.schoolHref("notices/review")}">${v.t("year.review")}</a></p>
@endif
