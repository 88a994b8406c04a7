@import java.util.List
@import org.asunani.staff.console.SchoolForms
@import org.asunani.staff.lifecycle.leaving.Export
@import org.asunani.staff.base.text.Message
@param org.asunani.staff.console.Visit v
@param List<Export.CsvFile> files
@template.layout(v = v, title = v.t("leaving.export"), content = @`
  <p>${v.t("leaving.export_hint")}</p>
  <p>${v.t("leaving.order")} ${v.t("leaving.where.roster")}</p>
  <div class="card">
    @for(var file : files)
      <p>
        <a class="button secondary" href="${SchoolForms.href(v, "export/file", "name", file.name())}">
          ${v.t(Message.naming("leaving.part", file.part()))} (${file.name()})
        </a>
        <br><span class="hint">${v.t(Message.naming("leaving.where", file.part()))}</span>
      </p>
    @else
      <p>${v.t("leaving.nothing")}</p>
    @endfor
  </div>
`)
