@param org.asunani.staff.console.Visit v
@template.layout(v = v, title = v.t("timetable.timetable"), content = @`
  <p>${v.t("teaching.no_classes")}</p>
`)
