@param org.asunani.staff.console.Visit v
@param java.util.List<org.asunani.school.SchoolClass> classes
@template.layout(v = v, title = v.t("week.week"), stylesheet = "content.css", content = @`
  @template.notice.attention(v = v)
  <p>${v.t(classes.isEmpty() ? "school.no_classes_yet" : "week.choose")}</p>
  @template.week.classes(v = v, classes = classes)
`)
