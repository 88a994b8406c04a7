@param org.asunani.staff.console.Visit v
@param org.asunani.staff.lifecycle.year.Staying review
@template.layout(v = v, title = v.t("year.review"), stylesheet = "content.css", content = @`
  @template.year.staying(v = v, review = review)
`)
