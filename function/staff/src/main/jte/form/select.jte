@param org.asunani.staff.console.Visit v
@param String name
@param String label
<%-- From each value to its label, in the map's order. --%>
@param java.util.Map<String, String> options
@param String value = ""
@param String hint = null
@template.form.field(v = v, name = name, label = label, hint = hint, control = @`
  <select id="${name}" name="${name}" aria-describedby="${name}-notes"
          aria-invalid="${v.problem(name).isEmpty() ? null : "true"}">
    @for(var option : options.entrySet())
      <option value="${option.getKey()}" selected="${option.getKey().equals(v.value(name, value))}">${option.getValue()}</option>
    @endfor
  </select>
`)
