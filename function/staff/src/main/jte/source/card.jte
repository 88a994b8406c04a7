@import java.util.Map
@import org.asunani.staff.base.address.ConsolePaths
@import org.asunani.staff.console.StaleForm
@import org.asunani.staff.notice.source.SourcePages
@import org.asunani.staff.notice.source.Version
<%-- A source's versions and its address, and what its owner can do with them. --%>
@param org.asunani.staff.console.Visit v
@param SourcePages.Shown shown
@param java.time.ZoneId zone
@param gg.jte.Content next = null
!{var source = shown.source();}
!{var name = source.name();}
!{var versions = shown.versions();}
!{var base = ConsolePaths.sources(v.owner());}
!{var fields = Map.of("of", name, StaleForm.BEGAN_FROM, source.fingerprint());}
@if(versions.isEmpty())
  <p class="hint">${v.t("source.empty")}</p>
@else
  <p>@template.source.version(v = v, version = versions.get(0), zone = zone)</p>
@endif
@if(versions.size() > 1)
  <details>
    <summary>${v.t("source.earlier", versions.size() - 1)}</summary>
    <ul>
      @for(var version : versions.subList(1, versions.size()))
        <li>@template.source.version(v = v, version = version, zone = zone)</li>
      @endfor
    </ul>
  </details>
@endif
@if(shown.feed() != null)
  @template.source.feed(v = v, source = source, feed = shown.feed(), zone = zone, base = base)
@endif
<div class="actions">
  ${next}
  @if(shown.feed() != null)
    @template.form.button(action = base + "/refresh", label = v.t("subscription.refresh"), fields = Map.of("of", name), about = name)
  @endif
  @if(Version.canUndo(versions))
    @template.form.button(action = base + "/undo", label = v.t("source.undo"), fields = fields, about = name,
        confirm = v.t(versions.size() > 1 ? "source.confirm_undo" : "source.confirm_undo_first", name))
  @endif
  @template.form.button(action = base + "/remove", label = v.t(source.isBoards() ? "board.remove" : "source.remove"),
      fields = fields, style = "danger", about = name,
      confirm = v.t(source.isBoards() ? "board.confirm_remove" : "source.confirm_remove", name))
</div>
