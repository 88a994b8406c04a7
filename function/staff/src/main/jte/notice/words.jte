<%-- Another wording of the notice above it. --%>
@param org.asunani.staff.console.Visit v
@param String label
@param org.asunani.notice.Notice notice
<div class="other-words">
  <p><span class="hint">${label}</span> <strong>${notice.title()}</strong></p>
  @template.notice.facts(v = v, notice = notice)
  <p class="lines">${notice.body()}</p>
  @template.notice.attachments(v = v, notice = notice)
</div>
