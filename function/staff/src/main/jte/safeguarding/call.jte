@import org.asunani.staff.base.text.Message
@param org.asunani.staff.console.Visit v
@param org.asunani.staff.safeguarding.HelpCalls.Call call
<div>
  <h3>${call.className()} · ${v.t(Message.naming("mail.category", call.category()))}</h3>
  <p class="facts">
    <span>${v.words().time(call.firstAt(), v.school().zone())}</span>
    @if(call.times() > 1)
      <span>${v.t("safeguarding.repeated", call.times(), v.words().time(call.lastAt(), v.school().zone()))}</span>
    @endif
  </p>
</div>
