@import org.asunani.staff.lifecycle.year.Staying
@import org.asunani.staff.console.SchoolForms
@param org.asunani.staff.console.Visit v
@if(Staying.isOffered(v.school(), v.now()))
  <p class="banner">${v.t("year.offer")} <a href="${SchoolForms.href(v, "notices/review")}">${v.t("year.review")}</a></p>
@endif
