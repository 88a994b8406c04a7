@param org.asunani.staff.console.Visit v
<%-- A page of the school's menu, and the message by which the menu lists it. --%>
@param String page
@param String name
<a class="place" href="${v.schoolHref(page)}">${v.t(name)}</a>
