@import org.asunani.staff.base.text.Message
@import org.asunani.staff.notice.source.Changes
@param org.asunani.staff.console.Visit v
@param Changes.OfNotice item
!{var tone = item.effect() == Changes.Effect.NEW ? "good" : item.effect() == Changes.Effect.UNCHANGED ? "" : "warn";}
<article class="card item">
  <div>
    <h3>${item.notice().title()}</h3>
    @template.notice.facts(v = v, notice = item.notice(), first = @`
      @if(item.line() > 0)<span class="hint">${v.t("import.line", item.line())}</span>@endif
      <span class="tag ${tone}">${v.t(Message.naming("import.effect", item.effect()))}</span>
    `)
    <p class="lines">${item.notice().body()}</p>
    @if(item.shown() != null)
      @template.notice.words(v = v, label = v.t("import.until_now"), notice = item.shown())
    @endif
  </div>
</article>
