@import java.util.Map
@import org.asunani.staff.console.SchoolForms
@import org.asunani.staff.console.Visit
@import org.asunani.staff.teaching.source.ImportForm
@import org.asunani.staff.teaching.source.SourcePages
@import org.asunani.staff.teaching.source.Sources
@import org.asunani.staff.teaching.source.Version
@param Visit v
@param SourcePages.Listing listing
!{var clashesListed = 20;}
@template.layout(v = v, title = v.t("source.sources"), stylesheet = "teaching.css", content = @`
  <p>${v.t("source.intro", Version.MAX_UNDOS)}</p>
  @for(var shown : listing.sources())
    !{var source = shown.source();}
    !{var versions = shown.versions();}
    !{var clashes = shown.clashes();}
    !{var fields = Map.of("source", source.name(), SchoolForms.BEGAN_FROM, Sources.fingerprint(source));}
    <article class="card item">
      <div>
        <h2>${source.name()}</h2>
        @if(shown.fromBoard())<p><span class="tag">${v.t("board.from_board")}</span></p>@endif
        @if(versions.isEmpty())
          <p class="hint">${v.t("source.empty")}</p>
        @else
          <p>@template.source.version(v = v, version = versions.get(0))</p>
        @endif
        @if(versions.size() > 1)
          <details>
            <summary>${v.t("source.earlier", versions.size() - 1)}</summary>
            <ul>
              @for(var version : versions.subList(1, versions.size()))
                <li>@template.source.version(v = v, version = version)</li>
              @endfor
            </ul>
          </details>
        @endif
      </div>
      <div class="actions">
        @if(!shown.fromBoard())
          <a class="button secondary" href="${SchoolForms.href(v, "import", "source", ImportForm.picking(source))}"
             aria-label="${v.t("source.next")}: ${source.name()}">${v.t("source.next")}</a>
        @endif
        @if(!shown.fromBoard() && Version.canUndo(versions))
          @template.form.button(action = SchoolForms.href(v, "sources/undo"), label = v.t("source.undo"), fields = fields,
              about = source.name(), confirm = v.t(versions.size() > 1 ? "source.confirm_undo" : "source.confirm_undo_first", source.name()))
        @endif
        @if(!shown.fromBoard())
          @template.form.button(action = SchoolForms.href(v, "sources/remove"), label = v.t("source.remove"), fields = fields,
              style = "danger", about = source.name(), confirm = v.t("source.confirm_remove", source.name()))
        @endif
      </div>
      @for(var clash : clashes.subList(0, Math.min(clashesListed, clashes.size())))
        @template.source.clash(v = v, clash = clash)
      @endfor
      @if(clashes.size() > clashesListed)
        <p class="clash">${v.t("import.more", v.words().number(clashes.size() - clashesListed))}</p>
      @endif
    </article>
  @else
    <p>${v.t("source.none")} <a href="${SchoolForms.href(v, "import")}">${v.t("import.title")}</a></p>
  @endfor
  <div class="actions">
    @if(listing.page() > 1)
      <a rel="prev" href="${SchoolForms.href(v, "sources", "page", listing.page() - 1)}">${v.t("notice.previous")}</a>
    @endif
    @if(listing.more())
      <a rel="next" href="${SchoolForms.href(v, "sources", "page", listing.page() + 1)}">${v.t("notice.next")}</a>
    @endif
  </div>
`)
