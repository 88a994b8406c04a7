@param org.asunani.staff.console.Visit v
@template.layout(v = v, title = v.t("limit.from_file"), content = @`
  <p>${v.t("limit.file_steps")}</p>
  <p><a href="/finance/limits/present.csv">${v.t("limit.present_limits")}</a></p>
  <form method="post" action="/finance/limits" enctype="multipart/form-data" class="card">
    @template.form.once()
    @template.form.input(v = v, name = "file", type = "file", label = v.t("console.file"), hint = v.t("limit.file_hint"),
        accept = ".csv,.tsv,.txt,.xlsx,.xls", required = true)
    <button id="preview">${v.t("console.preview")}</button>
  </form>
`)
