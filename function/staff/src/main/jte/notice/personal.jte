<%-- Goes inside a form: asks whether what looks like personal details may be published. --%>
@param org.asunani.staff.console.Visit v
@param String warning
@if(!warning.isEmpty() || v.form().checked("personal"))
  <div class="banner warn theirs">
    <p>${warning}</p>
    @template.form.checkbox(v = v, name = "personal", label = v.t("notice.personal_checked"))
  </div>
@endif
