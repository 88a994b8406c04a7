@import com.google.common.collect.ImmutableMap
@import java.util.Map
@import org.asunani.staff.notice.source.ImportForm
@import org.asunani.staff.notice.source.Version
@param org.asunani.staff.console.Visit v
@param String only
@param java.util.List<org.asunani.staff.notice.source.SourcePages.Shown> listed
@param java.util.Map<java.util.UUID, org.asunani.staff.notice.source.StoredMessage> shortfalls
@param int page
@param boolean more
@param Map<String, String> sources
@param Map<String, String> audiences
@template.layout(v = v, title = v.t("import.title"), stylesheet = "content.css", content = @`
  @template.forClass(v = v, name = only, page = "import")
  <form class="card narrow" method="post" enctype="multipart/form-data" action="${v.classHref("import")}#result">
    @template.form.once()
    <%-- Needs no fingerprint: it only leads to a preview. --%>
    @template.form.input(v = v, name = "file", type = "file", label = v.t("import.file"), hint = v.t("import.file_hint"),
        accept = ".csv,.tsv,.txt,.xlsx,.xlsm,.xls,.ics,.pdf,.docx")
    @template.form.textarea(v = v, name = "pasted", label = v.t("import.pasted"), hint = v.t("import.pasted_hint"), rows = 4)
    @if(sources.size() > 1)
      @template.form.select(v = v, name = "source", label = v.t("import.source"), hint = v.t("import.source_hint"),
          options = sources, value = v.query().text("source"))
    @endif
    <p>${v.t("import.intro")}</p>
    <button id="preview">${v.t("import.preview")}</button>
  </form>

  <details id="address" class="card narrow" open="${v.form().has("url") && !v.form().has("of")}">
    <summary>${v.t("subscription.new")}</summary>
    <form method="post" action="${v.classHref("import/subscribe")}">
      @template.form.once()
      <%-- Needs no fingerprint: it shows nothing that is stored. --%>
      <p>${v.t("subscription.intro")}</p>
      @template.form.input(v = v, name = "name", label = v.t("subscription.name"), hint = v.t("subscription.name_hint"), required = true)
      @template.source.address(v = v)
      @template.form.select(v = v, name = "audience", label = v.t("notice.audience"), options = audiences, value = only)
      @template.source.choices(v = v)
      @if(!v.problem("repeat").isEmpty() || v.form().has("repeat"))
        @template.form.select(v = v, name = "repeat", label = v.t("subscription.repeat"), hint = v.t("subscription.repeat_hint"),
            options = ImmutableMap.of("", v.t("import.source_choose"),
                "replace", v.t("subscription.repeat_replace"), "both", v.t("subscription.repeat_both")))
      @endif
      <p><button id="subscribe">${v.t("subscription.subscribe")}</button></p>
    </form>
  </details>

  <%-- The sources are the whole school's. --%>
  @if(only.isEmpty())
    <h2 id="sources">${v.t("source.sources")}</h2>
    <p class="hint">${v.t("source.intro", Version.MAX_UNDOS)}</p>
    @for(var shown : listed)
      !{var source = shown.source();}
      !{var audience = source.choices().audience();}
      !{var shortfall = shortfalls.get(source.id());}
      <article class="card source">
        <h3>${source.name()}
          @if(source.isBoards())
            <span class="tag">${v.t("board.from_board")}</span>
          @elseif(!audience.isEmpty())
            <span class="tag">${audiences.getOrDefault(audience, audience)}</span>
          @endif
        </h3>
        @if(source.isBoards())
          <p>${v.t("board.kept_by_admins")}
            ${shown.feed() == null ? "" : v.t("subscription.last_read", v.words().time(shown.feed().times().read(), v.school().zone()))}</p>
          @if(shortfall != null)<p class="banner warn">${shortfall.in(v.words())}</p>@endif
          @if(shown.feed() != null && shown.feed().failure() != null)
            <p class="banner warn">${shown.feed().failure().problem().in(v.words())}</p>
          @endif
        @else
          @template.source.card(v = v, shown = shown, zone = v.school().zone(), next = @`
            @if(shown.feed() == null)
              <a class="button secondary" href="${v.schoolHref("import", "source", ImportForm.picking(source))}"
                 aria-label="${v.t("source.next")}: ${source.name()}">${v.t("source.next")}</a>
            @endif
          `)
        @endif
      </article>
    @else
      <p>${v.t("source.none")}</p>
    @endfor
    <div class="actions">
      @if(page > 1)
        <a rel="prev" href="${v.schoolHref("import", "page", page - 1)}#sources">${v.t("notice.previous")}</a>
      @endif
      @if(more)
        <a rel="next" href="${v.schoolHref("import", "page", page + 1)}#sources">${v.t("notice.next")}</a>
      @endif
    </div>
  @endif
`)
