@param org.asunani.staff.console.Visit v
@param String name
@param String label
@param boolean checked = false
@param String hint = null
<div class="field choice">
  <%-- A clear box sends nothing, so without this a refused form could not keep it clear. --%>
  <input type="hidden" name="${name}" value="false">
  <input id="${name}" name="${name}" type="checkbox" value="true" aria-describedby="${hint == null ? null : name + "-notes"}"
         checked="${v.value(name, Boolean.toString(checked)).equals("true")}">
  <label for="${name}">${label}</label>
  @if(hint != null)
    <p class="hint" id="${name}-notes">${hint}</p>
  @endif
</div>
