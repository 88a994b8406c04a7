@import org.asunani.staff.console.SchoolForms
@import org.asunani.staff.link.SheetPages
@param org.asunani.staff.console.Visit v
@template.layout(v = v, title = v.t("sheet.of_school", v.nameOf(v.school())), content = @`
  <p>${v.t("sheet.admin_hint")}</p>
  @template.link.printAll(v = v, action = SheetPages.adminHref(v.school().id()))
  <p><a href="${SchoolForms.adminHref(v.school().id())}">${v.t("sheet.back")}</a></p>
`)
