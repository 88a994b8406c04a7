<%-- On a page that was opened for one class: which, and the ways out. --%>
@param org.asunani.staff.console.Visit v
@param String name
@param String page
@if(!name.isEmpty())
  <p class="actions" id="for-class">
    <strong>${v.t("console.for_class", name)}</strong>
    <a href="${v.weekOr(page)}">${v.t("console.back_to_week")}</a>
    <a href="${v.schoolHref(page)}">${v.t("console.for_school")}</a>
  </p>
@endif
