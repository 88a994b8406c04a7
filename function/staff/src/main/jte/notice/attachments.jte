@import org.asunani.staff.console.Visit
<%-- Links to a notice's original, as students get it. --%>
@param Visit v
@param org.asunani.notice.Notice notice
@if(!notice.attachments().isEmpty())
  <p class="facts originals">
    @for(int i = 0; i < notice.attachments().size(); i++)
      !{var file = notice.attachments().get(i);}
      <a href="${v.schoolHref("notices/original", "file", file.name())}" target="_blank">${v.t(file.isPdf() ? "attachment.pdf" : "attachment.photo", i + 1)}</a>
    @endfor
  </p>
@endif
