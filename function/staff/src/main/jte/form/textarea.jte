@param org.asunani.staff.console.Visit v
@param String name
@param String label
@param String value = ""
@param String hint = null
@param int rows = 6
<%-- A browser drops a line break that directly follows the tag, so one is given for it to drop. --%>
@template.form.field(v = v, name = name, label = label, hint = hint, control = @`
  <textarea id="${name}" name="${name}" rows="${rows}" aria-describedby="${name}-notes"
            aria-invalid="${v.problem(name).isEmpty() ? null : "true"}">${"\n" + v.value(name, value)}</textarea>
`)
