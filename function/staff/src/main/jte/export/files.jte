@import java.util.List
@import org.asunani.staff.base.text.Message
@import org.asunani.staff.lifecycle.leaving.Export
@param org.asunani.staff.console.Visit v
@param List<Export.CsvFile> files
@param boolean hasOriginals
@template.layout(v = v, title = v.t("export.title"), content = @`
  <p>${v.t("export.hint")}</p>
  <p>${v.t("export.order")} ${v.t("export.where.roster")}</p>
  <div class="card">
    @for(var file : files)
      <p>
        <a class="button secondary" href="${v.schoolHref("export/file", "name", file.name())}">
          ${v.t(Message.naming("export.part", file.part()))} (${file.name()})
        </a>
        <br><span class="hint">${v.t(Message.naming("export.where", file.part()))}</span>
      </p>
    @else
      <p>${v.t("export.nothing")}</p>
    @endfor
    @if(hasOriginals)
      <p><a class="button secondary" href="${v.schoolHref("export/originals")}">${v.t("attachment.export")}</a></p>
      <p class="hint">${v.t("attachment.export_hint")}</p>
    @endif
  </div>
`)
