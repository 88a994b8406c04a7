@import org.asunani.staff.console.Form
@import org.asunani.staff.notice.AttachmentForm
@param org.asunani.staff.console.Visit v
@param boolean hasSome
!{var carried = new AttachmentForm(v.form()).carried();}
@template.form.field(v = v, name = "file", label = v.t(hasSome || !carried.isEmpty() ? "attachment.choose_more" : "attachment.choose"), hint = v.t("attachment.hint"), control = @`
  @for(var file : carried)
    @if(file.bytes().length == 0)
      <p class="error">${v.t("attachment.not_carried", file.name())}</p>
    @else
      <label class="choice tick"><input type="checkbox" name="file" value="${file.carry()}" checked>${v.t("attachment.carried", file.name())}</label>
    @endif
  @endfor
  <%-- An iPhone turns its HEIC photos into JPEG for a field that does not accept them. --%>
  <input id="file" name="file" type="file" multiple accept="application/pdf,image/jpeg,image/png"
         data-max-bytes="${Form.MAX_ATTACHED_BYTES}" data-too-large="${v.t("attachment.too_much_at_once")}"
         aria-describedby="file-notes" aria-invalid="${v.problem("file").isEmpty() ? null : "true"}">
`)
@if(!v.problem("fit").isEmpty())<p class="error">${v.t("console.error")} ${v.problem("fit")}</p>@endif
@template.form.checkbox(v = v, name = "fit", label = v.t("attachment.fit"))
