@import org.asunani.staff.school.status.SchoolStatus.Cause
@param org.asunani.staff.console.Visit v
@param Cause cause
!{var tone = cause == Cause.TAKING_QUESTIONS ? "good" : cause.isIntended() ? "" : "bad";}
<span class="tag ${tone}">${v.t(cause.label())}</span>
