<%-- The class that is chosen here is remembered as the teacher's own. --%>
@param org.asunani.staff.console.Visit v
@param java.util.List<org.asunani.school.SchoolClass> classes
@param String current = ""
<nav id="classes" class="tabs" aria-label="${v.t("school.class")}">
  @for(var each : classes)
    <a href="${v.schoolHref("week/own", "class", each.name(), "week", v.query().text("week"))}"
       aria-current="${each.name().equals(current) ? "true" : null}">${each.name()}</a>
  @endfor
</nav>
