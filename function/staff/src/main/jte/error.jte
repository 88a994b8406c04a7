@param org.asunani.staff.console.Visit v
@template.layout(v = v, title = v.t("console.error_title"), content = @`
  <p><a href="/">${v.t("console.home")}</a></p>
`)
