@import org.asunani.staff.link.QrSheetPages
@param org.asunani.staff.console.Visit v
@param String action
<form method="post" action="${action}" class="card">
  @template.form.once()
  <%-- Needs no fingerprint: it only adds links. --%>
  <h2>${v.t("sheet.all")}</h2>
  <p>${v.t("sheet.all_hint")}</p>
  @template.form.select(v = v, name = "year", label = v.t("sheet.year"), options = QrSheetPages.years(v), value = QrSheetPages.likelyYear(v))
  @template.form.input(v = v, name = "label", label = v.t("link.label"), hint = v.t("sheet.label_hint"))
  @template.form.checkbox(v = v, name = "only_missing", label = v.t("sheet.only_missing"))
  <button id="print-all">${v.t("sheet.print_all")}</button>
</form>
