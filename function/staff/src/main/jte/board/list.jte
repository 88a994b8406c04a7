@import org.asunani.staff.shared.text.Message
@import org.asunani.staff.teaching.board.BoardPages
@import org.asunani.staff.teaching.board.Publication
@param org.asunani.staff.console.Visit v
@param java.util.List<BoardPages.Standing> all
@param java.time.ZoneId zone
@template.layout(v = v, title = v.t("board.publishing"), stylesheet = "teaching.css", content = @`
  <p>${v.t("board.intro")}</p>
  <p class="actions">
    @for(var kind : Publication.Kind.values())
      <a class="button secondary" href="${BoardPages.ALL}/new?kind=${kind}">${v.t(Message.naming("board.new", kind))}</a>
    @endfor
  </p>
  @for(var each : all)
    !{var feed = each.feed();}
    <section class="card">
      <h2><a href="${BoardPages.href(each.publication())}">${each.publication().name()}</a></h2>
      <p>
        ${v.t("board.reached", each.reached(), each.reached() + each.behind().size())}
        ${feed == null ? "" : v.t("subscription.last_read", v.words().time(feed.readAt(), zone))}
        @if(!each.behind().isEmpty() || (feed != null && (feed.failure() != null || feed.waiting() != null)))
          <span class="tag warn">${v.t("board.needs_a_look")}</span>
        @endif
      </p>
    </section>
  @endfor
`)
