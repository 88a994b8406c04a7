@import org.asunani.staff.files.ImportChoices
@param org.asunani.staff.console.Visit v
<h2>${v.t("closure.import")}</h2>
<form class="card" method="post" action="${v.schoolHref("closures/import")}" enctype="multipart/form-data">
  @template.form.once()
  @template.form.input(v = v, name = "file", type = "file", label = v.t("console.file"), hint = v.t("closure.import_hint"), accept = ".csv,.tsv,.txt,.xlsx,.xls", required = true)
  <details open="${v.form().has("order")}">
    <summary>${v.t("closure.file_dates")}</summary>
    @template.form.fileDates(v = v, choices = ImportChoices.NONE)
  </details>
  <button id="preview" class="secondary">${v.t("console.preview")}</button>
</form>
