<%-- One field of grid.jte. It is marked while it differs from what is stored. --%>
@param org.asunani.staff.console.Visit v
@param String name
@param String day
@param String label
@param java.util.Map<String, String> values
@param java.util.Map<String, String> stored
@param boolean locked
@param boolean spare = false
@param boolean lines = false
@param String kind = "lesson"
!{var value = v.value(name, values.get(name));}
!{var invalid = v.problem(name).isEmpty() ? null : "true";}
<label class="cell ${kind}${spare ? " spare" : ""}${value.equals(stored.get(name)) ? "" : " unsaved"}">
  <span>${label}</span>
  @if(lines)
    <textarea id="${name}" name="${name}" rows="2" disabled="${locked}" aria-label="${day} ${label}" aria-invalid="${invalid}">${"\n" + value}</textarea>
  @else
    <input id="${name}" name="${name}" value="${value}" title="${value}" disabled="${locked}" aria-label="${day} ${label}" aria-invalid="${invalid}"
           autocomplete="off" enterkeyhint="next">
  @endif
</label>
