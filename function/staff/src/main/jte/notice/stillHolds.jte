@import org.asunani.staff.base.text.Message
@import org.asunani.staff.notice.Attachments.Answer
@param org.asunani.staff.console.Visit v
@param String name
@param org.asunani.notice.Notice notice
@if(!notice.attachments().isEmpty())
  @template.form.field(v = v, name = name, label = v.t("attachment." + name), hint = v.t("attachment." + name + "_hint"), control = @`
    @template.notice.attachments(v = v, notice = notice)
    <%-- After a conflict the original may be another one, so the question is asked afresh. --%>
    !{var given = org.asunani.staff.console.StaleForm.wasRefused(v) ? "" : v.value(name, "");}
    <select id="${name}" name="${name}" required aria-describedby="${name}-notes" aria-invalid="${v.problem(name).isEmpty() ? null : "true"}">
      @for(var answer : Answer.values())
        !{var value = answer == Answer.NOT_GIVEN ? "" : answer.name().toLowerCase(java.util.Locale.ROOT);}
        <option value="${value}" selected="${value.equals(given)}">${v.t(Message.naming("attachment.answer", answer))}</option>
      @endfor
    </select>
    @if(notice.attachments().size() > 1)
      @for(int i = 0; i < notice.attachments().size(); i++)
        !{var file = notice.attachments().get(i).name();}
        <label class="choice tick"><input type="checkbox" name="unwanted" value="${file}" checked="${v.form().texts("unwanted").contains(file)}">${v.t("attachment.unwanted", i + 1)}</label>
      @endfor
    @endif
  `)
@endif
