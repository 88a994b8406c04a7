@import org.asunani.staff.console.StaleForm
@import org.asunani.staff.console.Visit
<%-- Goes inside a form that two people may have open. Theirs: the stored text, shown after a conflict. --%>
@param Visit v
@param Object stored
@param gg.jte.Content theirs
<%-- By name, the stored value of each field that stands alone. After a conflict, one that was not typed in follows the other person. --%>
@param java.util.Map<String, String> fields = java.util.Map.of()
<%-- A name for this form, where its page has several. --%>
@param String form = ""
<input type="hidden" name="${StaleForm.BEGAN_FROM}" value="${StaleForm.beganFrom(v, form, stored, fields)}">
@if(!form.isEmpty())
  <input type="hidden" name="${StaleForm.WHICH_FORM}" value="${form}">
@endif
@if(StaleForm.wasRefused(v, form))
  <section class="banner warn theirs">
    <h2>${v.t("console.theirs")}</h2>
    ${theirs}
    <p><strong>${v.t(fields.isEmpty() ? "console.save_again" : "console.check_and_save")}</strong></p>
  </section>
@endif
