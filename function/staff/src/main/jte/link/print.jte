@import org.asunani.staff.base.address.ConsolePaths
@param org.asunani.staff.console.Visit v
@template.layout(v = v, title = v.t("sheet.of_school", v.nameOf(v.school())), content = @`
  <p>${v.t("sheet.admin_hint")}</p>
  @template.link.printAll(v = v, action = ConsolePaths.sheets(v.school().id(), true))
  <p><a href="${ConsolePaths.admin(v.school().id())}">${v.t("sheet.back")}</a></p>
`)
