<%-- Who sees a notice now, or why nobody does. --%>
@param org.asunani.staff.console.Visit v
@param org.asunani.staff.notice.NoticeListPages.Item item
!{var readers = item.readers().of(item.stored());}
!{gg.jte.Content names = @`@for(var name : readers)<span class="tag good reader">${v.t(name)}</span> @endfor`;}
@if(readers.isEmpty())
  <p class="facts"><span>${v.t("notice.nobody")}</span> <span class="tag warn">${v.t(item.readers().whyNobody(item.stored()))}</span></p>
@elseif(readers.size() <= 8)
  <p class="facts"><span>${v.t("notice.seen_by")}</span> ${names}</p>
@else
  <details><summary>${v.t("notice.seen_by_many", readers.size())}</summary><p class="facts">${names}</p></details>
@endif
