@import org.asunani.staff.lifecycle.year.CarriedOver
@import org.asunani.staff.console.SchoolForms
@param org.asunani.staff.console.Visit v
@if(CarriedOver.isOffered(v.school(), v.now()))
  <p class="banner">${v.t("year.offer")} <a href="${SchoolForms.href(v, "notices/review")}">${v.t("year.review")}</a></p>
@endif
