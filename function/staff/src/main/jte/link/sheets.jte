@import java.util.List
@import org.asunani.staff.link.QrSheet
@param org.asunani.staff.console.Visit v
@param List<QrSheet> sheets
@param String back
!{var title = sheets.size() == 1 ? v.t("sheet.title", sheets.get(0).link().name()) : v.t("sheet.title_many", v.school().name(), sheets.size());}
@template.layout(v = v, title = title, heading = false, stylesheet = "sheet.css", content = @`
  <div class="no-print">
    <h1>${title}</h1>
    <p class="banner warn">${v.t("sheet.once")}</p>
    <div class="actions">
      <button type="button" data-print>${v.t("sheet.print")}</button>
      <a href="${back}">${v.t("sheet.back")}</a>
    </div>
    @if(sheets.size() == 1)
      @template.form.input(v = v, name = "address", label = v.t("sheet.address"), value = sheets.get(0).address())
    @endif
  </div>
  @for(var sheet : sheets)
    @template.link.sheet(sheet = sheet)
  @endfor
`)
