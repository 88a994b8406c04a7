@import org.asunani.staff.console.SchoolForms
@import org.asunani.staff.console.Visit
<%-- Goes inside a form that two people may have open. Theirs: the stored text, shown after a clash. --%>
@param Visit v
@param Object stored
@param gg.jte.Content theirs
<input type="hidden" name="${SchoolForms.BEGAN_FROM}" value="${SchoolForms.beganFrom(v, stored)}">
@if(SchoolForms.wasOvertaken(v))
  <section class="banner warn theirs">
    <h2>${v.t("teaching.theirs")}</h2>
    ${theirs}
    <p><strong>${v.t("teaching.save_again")}</strong></p>
  </section>
@endif
