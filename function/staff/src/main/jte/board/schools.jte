@import java.util.List
@param org.asunani.staff.console.Visit v
@param List<org.asunani.staff.base.tenant.School> schools
<%-- Null for all. A new publication is for none, until the admin says. --%>
@param List<String> chosen = java.util.List.of()
!{List<String> ticked = v.form().has("everywhere") ? v.form().texts("school") : chosen == null ? List.<String>of() : chosen;}
<fieldset>
  <legend>${v.t("board.schools")}</legend>
  @template.form.checkbox(v = v, name = "everywhere", label = v.t("board.everywhere"), hint = v.t("board.everywhere_hint"), checked = chosen == null)
  @for(var school : schools)
    <label class="choice tick"><input type="checkbox" name="school" value="${school.id().value()}" checked="${ticked.contains(school.id().value())}">${v.nameOf(school)}</label>
  @endfor
</fieldset>
