@import org.asunani.staff.calendar.closure.ClosurePages
@param org.asunani.staff.console.Visit v
@param java.time.LocalDate today
@param String button
<%-- Null for the board, whose closures are for everyone. --%>
@param java.util.Map<String, String> audiences = null
@param String audience = ""
<form class="card" method="post" action="${ClosurePages.here(v, "")}">
  @template.form.once()
  <%-- Needs no fingerprint: it only adds. --%>
  @template.form.input(v = v, name = "reason", label = v.t("closure.reason"), hint = v.t("closure.reason_hint"), required = true)
  <div class="row roomy">
    @template.form.input(v = v, name = "first", type = "date", label = v.t("closure.first"), value = today.toString(), required = true)
    @template.form.input(v = v, name = "last", type = "date", label = v.t("closure.last"), hint = v.t("closure.last_hint"))
    @if(audiences != null)
      @template.form.select(v = v, name = "audience", label = v.t("closure.audience"), options = audiences, value = audience)
    @endif
  </div>
  <button id="add">${button}</button>
</form>
