@param org.asunani.staff.console.Visit v
@param java.util.List<org.asunani.staff.notice.source.SourceRow> items
@param int listed
<ul>
  @for(var item : items.subList(0, Math.min(listed, items.size())))
    <li>@if(item.content().day() != null)<span class="hint">${v.words().day(item.content().day())}</span>${" "}@endif${item.content().title()}</li>
  @endfor
</ul>
@if(items.size() > listed)
  <p>${v.t("subscription.more", v.words().number(items.size() - listed))}</p>
@endif
