@param org.asunani.staff.console.Visit v
@param org.asunani.staff.school.status.SchoolStatus status
<%-- For a list. The school's own page explains them. --%>
@for(var cause : status.causes())
  @template.status.tag(v = v, cause = cause)
@endfor
