@import java.util.Map
@import org.asunani.staff.console.SchoolForms
@param org.asunani.staff.console.Visit v
@param org.asunani.staff.teaching.source.Clash clash
!{var mine = clash.mine();}
!{var gone = clash.theirs() == null;}
<section class="clash">
  <h3>${mine.title()}</h3>
  @template.notice.facts(v = v, notice = mine, first = @`<span class="tag warn">${v.t("source.clash")}</span>`)
  <p class="lines">${mine.body()}</p>
  @if(!gone)
    @template.source.words(v = v, label = v.t("source.theirs"), notice = clash.theirs())
  @endif
  <p class="hint">${v.t(gone ? "source.clash_gone" : "source.clash_changed")}</p>
  <div class="actions">
    @for(var side : java.util.List.of("mine", "theirs"))
      @template.form.button(action = SchoolForms.href(v, "sources/settle"), about = mine.title(),
          label = v.t("source." + (gone ? "gone_" : "keep_") + side),
          fields = Map.of("key", mine.key(), "side", side, SchoolForms.BEGAN_FROM, clash.fingerprint()))
    @endfor
  </div>
</section>
