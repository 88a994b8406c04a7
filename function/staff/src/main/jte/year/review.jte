@param org.asunani.staff.console.Visit v
@param org.asunani.staff.lifecycle.year.CarriedOver review
@template.layout(v = v, title = v.t("year.review"), stylesheet = "content.css", content = @`
  @template.year.staying(v = v, review = review)
`)
