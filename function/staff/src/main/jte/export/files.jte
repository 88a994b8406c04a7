@import java.util.List
@import org.asunani.staff.base.text.Message
@import org.asunani.staff.lifecycle.leaving.Export
@param org.asunani.staff.console.Visit v
@param List<Export.CsvFile> files
@param List<org.asunani.staff.lifecycle.leaving.AttachmentExport> zips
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
    @for(var zip : zips)
      <p><a class="button secondary" href="${v.schoolHref("export/originals", "name", zip.name())}">${v.t("attachment.export")} (${zip.name()})</a></p>
    @endfor
    @if(!zips.isEmpty())<p class="hint">${v.t("attachment.export_hint")}</p>@endif
  </div>
`)
