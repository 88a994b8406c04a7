@param org.asunani.staff.console.Visit v
@param java.time.LocalDate today
@param java.util.List<org.asunani.staff.calendar.closure.Closures.Stored> closures
@template.layout(v = v, title = v.t("closure.close_all"), stylesheet = "content.css", content = @`
  <div class="narrow">
    <p>${v.t("closure.board_intro")}</p>
    @template.closure.form(v = v, today = today, button = v.t("closure.add_for_all"))
    @template.closure.list(v = v, closures = closures)
  </div>
`)
