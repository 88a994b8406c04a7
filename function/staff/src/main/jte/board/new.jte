@import org.asunani.staff.shared.text.Message
@import org.asunani.staff.teaching.board.BoardPages
@import org.asunani.staff.teaching.board.Publication
@param org.asunani.staff.console.Visit v
@param Publication.Kind kind
@param java.util.List<org.asunani.staff.shared.school.School> schools
@template.layout(v = v, title = v.t(Message.naming("board.new", kind)), stylesheet = "teaching.css", content = @`
  <form class="card narrow" method="post" enctype="multipart/form-data" action="${BoardPages.ALL}/new?kind=${kind}">
    @template.form.once()
    @template.form.input(v = v, name = "source", label = v.t("subscription.name"), hint = v.t("board.name_hint"), required = true)
    @if(kind == Publication.Kind.ADDRESS)
      @template.subscription.address(v = v)
      @template.subscription.choices(v = v)
    @else
      @template.board.content(v = v, kind = kind)
    @endif
    @template.board.schools(v = v, schools = schools)
    <button id="publish">${v.t("board.publish")}</button>
  </form>
`)
