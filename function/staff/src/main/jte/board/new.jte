@import org.asunani.staff.base.address.ConsolePaths
@import org.asunani.staff.base.text.Message
@import org.asunani.staff.notice.source.BoardPages
@param org.asunani.staff.console.Visit v
@param BoardPages.Way way
@param java.util.List<org.asunani.staff.base.tenant.School> schools
@template.layout(v = v, title = v.t(Message.naming("board.new", way)), stylesheet = "content.css", content = @`
  <form class="card narrow" method="post" enctype="multipart/form-data" action="${ConsolePaths.PUBLISHING}/new?kind=${way}">
    @template.form.once()
    @template.form.input(v = v, name = "source", label = v.t("subscription.name"), hint = v.t("board.name_hint"), required = true)
    @if(way == BoardPages.Way.ADDRESS)
      @template.source.address(v = v)
      @template.source.choices(v = v)
    @else
      @template.board.content(v = v, typed = way == BoardPages.Way.NOTICE)
    @endif
    @template.board.schools(v = v, schools = schools)
    <button id="publish">${v.t("board.publish")}</button>
  </form>
`)
