@import org.asunani.staff.base.address.ConsolePaths
@import org.asunani.staff.lifecycle.year.CarriedOver
@import org.asunani.staff.notice.source.ImportPages
<%-- What waits for a teacher, on the pages that they open first. --%>
@param org.asunani.staff.console.Visit v
@template.link.overused(v = v)
@if(ImportPages.needsAttention(v))
  <p class="banner warn"><a href="${ConsolePaths.sources(v.school().id())}#sources">${v.t("subscription.mail_subject")}</a></p>
@endif
@if(CarriedOver.isOffered(v.school(), v.now()))
  <p class="banner">${v.t("year.offer")} <a href="${v.schoolHref("notices/review")}">${v.t("year.review")}</a></p>
@endif
