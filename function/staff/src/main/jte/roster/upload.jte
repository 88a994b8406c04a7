@param org.asunani.staff.console.Visit v
@template.layout(v = v, title = v.t("roster.title"), content = @`
  <p>${v.t("roster.intro")}</p>
  <ul>
    <li>${v.t("roster.about_rows")}</li>
    <li>${v.t("roster.about_roles")}</li>
    <li>${v.t("roster.about_archive")}</li>
  </ul>
  <p><a id="template" href="/admin/roster/template.csv">${v.t("roster.template")}</a></p>
  <form method="post" action="/admin/roster" enctype="multipart/form-data" class="card">
    @template.form.once()
    @template.form.input(v = v, name = "file", type = "file", label = v.t("roster.file"), hint = v.t("roster.file_hint"),
        accept = ".csv,.tsv,.txt,.xlsx,.xls,.zip", required = true)
    <button id="preview">${v.t("roster.preview")}</button>
  </form>
`)
