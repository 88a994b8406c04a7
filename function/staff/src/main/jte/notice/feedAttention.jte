@import org.asunani.staff.base.address.ConsolePaths
@import org.asunani.staff.notice.source.ImportPages
@param org.asunani.staff.console.Visit v
@if(ImportPages.needsAttention(v))
  <p class="banner warn"><a href="${ConsolePaths.sources(v.school().id())}#sources">${v.t("subscription.mail_subject")}</a></p>
@endif
