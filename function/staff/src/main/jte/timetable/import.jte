@param org.asunani.staff.console.Visit v
@template.layout(v = v, title = v.t("timetable.import"), stylesheet = "content.css", content = @`
  <form class="card narrow" method="post" action="${v.schoolHref("timetable/import")}" enctype="multipart/form-data">
    @template.form.once()
    <p>${v.t("timetable.import_hint")}</p>
    <ul>
      <li>${v.t("timetable.layout_school")}</li>
      <li>${v.t("timetable.layout_class")}</li>
      <li>${v.t("grid.layout")}</li>
      <li>${v.t("timetable.layout_list")} <a href="${v.schoolHref("timetable/import/present.csv")}">${v.t("timetable.present")}</a></li>
    </ul>
    @template.form.input(v = v, name = "file", type = "file", label = v.t("console.file"), accept = ".csv,.tsv,.txt,.xlsx,.xls,.docx,.pdf", required = true)
    <div class="actions">
      <button id="preview">${v.t("console.preview")}</button>
      <a href="${v.schoolHref("timetable")}">${v.t("console.cancel")}</a>
    </div>
  </form>
`)
