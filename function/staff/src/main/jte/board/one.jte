@import org.asunani.staff.base.address.ConsolePaths
@import org.asunani.staff.notice.source.BoardPages
@import org.asunani.staff.notice.source.Source
@param org.asunani.staff.console.Visit v
@param BoardPages.Publication publication
@param java.util.List<org.asunani.staff.base.tenant.School> schools
@param java.time.ZoneId zone
!{var source = publication.shown().source();}
!{var name = source.name();}
!{var rows = publication.rows();}
@template.layout(v = v, title = name, stylesheet = "content.css", content = @`
  <section class="card source">
    <p>@template.board.reached(v = v, publication = publication)</p>
    @for(var each : publication.behind().entrySet())
      <p class="banner warn">${v.nameOf(each.getKey())}: ${each.getValue().in(v.words())}</p>
    @endfor
    @if(publication.shown().feed() == null)
      @for(var remark : rows.remarks())
        <p class="banner warn">${remark.in(v.words())}</p>
      @endfor
    @endif
    @template.source.card(v = v, shown = publication.shown(), zone = zone)
  </section>
  <section class="card">
    <h2>${v.t("board.notices", v.words().number(rows.items().size()))}</h2>
    @template.source.items(v = v, items = rows.items(), listed = 50)
  </section>
  @if(publication.shown().feed() == null)
    <form class="card narrow" method="post" enctype="multipart/form-data" action="${ConsolePaths.PUBLISHING}/revise">
      <h2>${v.t("board.revise")}</h2>
      @template.form.once()
      <input type="hidden" name="of" value="${name}">
      @template.form.beganFrom(v = v, stored = source.asShown(), theirs = @`
        @for(var item : rows.items().subList(0, Math.min(5, rows.items().size())))
          @template.notice.words(v = v, label = "", notice = item.content().notice(item.key()))
        @endfor
      `)
      <p>${v.t("board.revise_hint")}</p>
      @template.board.content(v = v, typed = source.kind() == Source.Kind.TYPED, rows = rows, choices = source.choices())
      <p><button id="revise">${v.t("board.publish")}</button></p>
    </form>
  @endif
  <form class="card narrow" method="post" action="${ConsolePaths.PUBLISHING}/schools">
    @template.form.once()
    <input type="hidden" name="of" value="${name}">
    <input type="hidden" name="shown" value="${source.fingerprint()}">
    @template.board.schools(v = v, schools = schools, chosen = source.schools())
    <button id="send" class="secondary">${v.t("console.save")}</button>
  </form>
`)
