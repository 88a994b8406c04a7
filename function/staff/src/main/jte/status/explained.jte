@import org.asunani.staff.school.status.SchoolStatus
@param org.asunani.staff.console.Visit v
@param SchoolStatus status
<div class="school-status no-print">
  @for(var cause : status.causes())
    <div>@template.status.tag(v = v, cause = cause) ${v.t(cause.explanation())}</div>
  @endfor
</div>
