@import java.util.Objects
@import org.asunani.notice.NoticeContent
@import org.asunani.staff.base.address.ConsolePaths
@import org.asunani.staff.files.ImportChoices
@import org.asunani.staff.notice.source.SourceRows
<%-- The fields that give a notice or a file its next version. --%>
@param org.asunani.staff.console.Visit v
@param boolean typed
@param SourceRows rows = org.asunani.staff.notice.source.SourceRows.EMPTY
@param ImportChoices choices = org.asunani.staff.files.ImportChoices.NONE
@if(typed)
  !{var content = rows.items().isEmpty() ? NoticeContent.of("", "") : rows.items().get(0).content();}
  @template.form.input(v = v, name = "title", label = v.t("notice.title"), value = content.title(), required = true)
  @template.form.textarea(v = v, name = "body", label = v.t("notice.body"), value = content.body())
  <div class="row">
    @template.form.input(v = v, name = "first", type = "date", label = v.t("board.day"), value = Objects.toString(content.firstDay(), ""))
    @template.form.input(v = v, name = "last", type = "date", label = v.t("board.last"), value = Objects.equals(content.firstDay(), content.lastDay()) ? "" : Objects.toString(content.lastDay(), ""))
    @template.form.input(v = v, name = "due", type = "date", label = v.t("notice.due"), value = Objects.toString(content.due(), ""))
    @template.form.input(v = v, name = "until", type = "date", label = v.t("board.until"), value = Objects.toString(content.shownUntil(), ""))
  </div>
@else
  @template.form.input(v = v, name = "file", type = "file", label = v.t("import.file"), hint = v.t("import.file_hint"), required = true)
  @template.source.choices(v = v, stored = choices)
@endif
@if(!v.problem("personal").isEmpty() || v.form().checked("personal"))
  @template.form.checkbox(v = v, name = "personal", label = v.t("board.allow_personal"))
@endif
@if(!v.problem("removal").isEmpty() || v.form().checked("removal"))
  <p><a href="${ConsolePaths.PUBLISHING}/new?kind=file">${v.t("board.new_instead")}</a></p>
  @template.form.checkbox(v = v, name = "removal", label = v.t("board.allow_removal"))
@endif
