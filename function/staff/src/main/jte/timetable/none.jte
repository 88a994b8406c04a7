@param org.asunani.staff.console.Visit v
@template.layout(v = v, title = v.t("timetable.timetable"), content = @`
  <p>${v.t("school.no_classes_yet")}</p>
`)
