@import org.asunani.staff.money.limit.LargeRaise
<%-- Follows an amount's field. Once that amount has been questioned, this lets it be saved. --%>
@param org.asunani.staff.console.Visit v
@param String field
@if(v.problems().stream().anyMatch(problem -> field.equals(problem.field()) && problem.message().key().equals(LargeRaise.REMARK)))
  <div class="field choice">
    <input id="sure" name="sure" type="checkbox" value="${v.form().text(field)}">
    <label for="sure">${v.t("limit.sure")}</label>
  </div>
@endif
