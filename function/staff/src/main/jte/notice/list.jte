@import java.util.List
@import java.util.Objects
@import org.asunani.staff.console.Visit
@import org.asunani.staff.notice.BulkAction
@import org.asunani.staff.notice.NoticeListPages
@param Visit v
@param org.asunani.staff.notice.NoticeFilter filter
@param java.util.Map<String, java.util.Map<String, String>> options
@param java.util.List<NoticeListPages.Item> items
@param int page
@param long found
@param boolean more
@param long usedOfPlan
@param int likelyTies
@template.layout(v = v, title = v.t("notice.notices"), stylesheet = "content.css", content = @`
  @template.notice.attention(v = v)
  @if(likelyTies > 0)
    <p class="banner"><a href="${v.schoolHref("notices/settle")}#ties">${v.t("conflict.likely", likelyTies)}</a></p>
  @endif
  <div class="actions">
    <a class="button" id="new-notice" href="${v.schoolHref("notices/new")}">${v.t("notice.new")}</a>
    <span class="hint">${v.t("notice.used", v.words().number(usedOfPlan), v.words().number(v.school().plan().notices()))}</span>
  </div>
  <form role="search" action="${v.schoolHref("notices")}">
    @if(!filter.live())<input type="hidden" name="past" value="yes">@endif
    <div class="toolbar">
      <nav class="tabs" aria-label="${v.t("notice.which")}">
        <a href="${v.schoolHref("notices", filter.among(true).query())}" aria-current="${filter.live() ? "true" : null}">${v.t("notice.live")}</a>
        <a href="${v.schoolHref("notices", filter.among(false).query())}" aria-current="${filter.live() ? null : "true"}">${v.t("notice.past")}</a>
      </nav>
      <div class="inline">
        <input type="search" name="q" value="${filter.words()}" aria-label="${v.t("notice.search")}">
        <button class="secondary nowrap">${v.t("notice.search")}</button>
      </div>
    </div>
    <details id="filters" open="${filter.narrows()}">
      <summary>${v.t("notice.filters")}</summary>
      <div class="row">
        @template.form.select(v = v, name = "month", label = v.t("notice.month"), options = options.get("month"), value = Objects.toString(filter.month(), ""))
        @template.form.input(v = v, name = "day", type = "date", label = v.t("notice.day"), value = Objects.toString(filter.day(), ""))
        @template.form.input(v = v, name = "last", type = "date", label = v.t("notice.up_to"), value = Objects.toString(filter.last(), ""))
        @template.form.select(v = v, name = "for", label = v.t("notice.audience"), options = options.get("for"), value = filter.audience())
        @template.form.select(v = v, name = "source", label = v.t("notice.source"), options = options.get("source"), value = filter.source())
      </div>
      <div class="actions">
        <button id="filter" class="secondary">${v.t("notice.filter")}</button>
        <a href="${v.schoolHref("notices", "past", filter.live() ? "" : "yes")}">${v.t("notice.no_filter")}</a>
      </div>
    </details>
  </form>
  @if(!items.isEmpty())
    <form id="many" class="actions" method="post">
      @template.form.once()
      <strong>${v.t("notice.found", v.words().number(found))}</strong>
      <label class="tick"><input type="checkbox" id="all" name="all" value="true"> ${v.t("notice.select_all")}</label>
      @for(var step : filter.live() ? List.of(BulkAction.WITHDRAW) : List.of(BulkAction.values()))
        <button class="secondary" formaction="${v.schoolHref("notices/" + step.word() + "/check", filter.query())}">${v.t("notice.selected." + step.word())}</button>
      @endfor
    </form>
  @endif
  @for(var item : items)
    @template.notice.item(v = v, item = item, filter = filter)
  @else
    <p>${v.t("notice.none")}</p>
  @endfor
  <div class="actions">
    @if(page > 1)
      <a rel="prev" href="${v.schoolHref("notices", filter.query("page", page - 1))}">${v.t("notice.previous")}</a>
    @endif
    @if(more)
      <a rel="next" href="${v.schoolHref("notices", filter.query("page", page + 1))}">${v.t("notice.next")}</a>
    @endif
  </div>
`)
