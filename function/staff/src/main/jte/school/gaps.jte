<%-- What a school still lacks, each as a link to where it is mended. --%>
@param org.asunani.staff.console.Visit v
@param org.asunani.staff.school.setup.Readiness readiness
!{var gaps = readiness.gaps(v.actor());}
@for(var gap : gaps)
  <a class="tag warn" href="${gap.href()}">${v.t(gap.what())}</a>
@endfor
@if(gaps.isEmpty())
  <span class="tag good">${v.t("school.nothing_missing")}</span>
@endif
