@import org.asunani.staff.base.input.Fingerprint
@import org.asunani.staff.console.PreviewFlow
@import org.asunani.staff.console.StaleForm
<%-- The button of a preview. Carried: the file, as text. Shown: what the write must still find, if anything. --%>
@param String label
@param String carried
@param Object shown = null
<input type="hidden" name="${PreviewFlow.CARRIED}" value="${carried}">
@if(shown != null)
  <input type="hidden" name="${StaleForm.BEGAN_FROM}" value="${Fingerprint.of(shown)}">
@endif
<button id="apply">${label}</button>
