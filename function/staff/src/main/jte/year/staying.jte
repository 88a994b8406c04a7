@param org.asunani.staff.console.Visit v
@param org.asunani.staff.lifecycle.year.CarriedOver review
@template.year.notices(v = v, id = "standing", heading = "year.standing", hint = "year.standing_hint", notices = review.undated())
@template.year.notices(v = v, id = "dated", heading = "year.dated", hint = "year.dated_hint", notices = review.dated())
