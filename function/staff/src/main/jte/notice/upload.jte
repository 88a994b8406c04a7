@import org.asunani.staff.console.SchoolForms
@import org.asunani.staff.console.Visit
@param Visit v
@template.layout(v = v, title = v.t("import.title"), stylesheet = "teaching.css", content = @`
  <form class="card narrow" method="post" enctype="multipart/form-data" action="${SchoolForms.href(v, "import")}#result">
    @template.form.once()
    @template.form.input(v = v, name = "file", type = "file", label = v.t("import.file"), hint = v.t("import.file_hint"),
        required = true, accept = ".csv,.tsv,.txt,.xlsx,.xlsm,.xls,.ics,.pdf")
    <p>${v.t("import.intro")}</p>
    <button id="preview">${v.t("import.preview")}</button>
  </form>
`)
