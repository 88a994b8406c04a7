@param org.asunani.staff.console.Visit v
@param String name
@param String label
@param String value = ""
@param String hint = null
@param String type = "text"
@param boolean required = false
@param String inputmode = null
@param String accept = null
@param String list = null
@template.form.field(v = v, name = name, label = label, hint = hint, control = @`
  <input id="${name}" name="${name}" type="${type}" value="${type.equals("file") ? null : v.value(name, value)}"
         required="${required}" inputmode="${inputmode}" accept="${accept}" list="${list}" autocomplete="off"
         aria-describedby="${name}-notes" aria-invalid="${v.problem(name).isEmpty() ? null : "true"}">
`)
