<%-- A form that is one button and some hidden fields. About: tells a screen reader which row it is for. --%>
@param String action
@param String label
@param java.util.Map<String, ?> fields = java.util.Map.of()
@param String style = "secondary"
@param String about = null
@param String confirm = null
<form method="post" action="${action}" class="inline" data-confirm="${confirm}">
  @template.form.once()
  @for(var field : fields.entrySet())
    <input type="hidden" name="${field.getKey()}" value="${field.getValue().toString()}">
  @endfor
  <button class="${style}" aria-label="${about == null ? null : label + ": " + about}">${label}</button>
</form>
