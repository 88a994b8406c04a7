@import java.util.List
@import org.asunani.staff.console.Visit
@import org.asunani.staff.notice.NoticeFilter
@import org.asunani.staff.notice.NoticeListPages
@param Visit v
@param List<NoticeListPages.Item> family
@param NoticeFilter filter
@template.layout(v = v, title = v.t("notice.reading"), stylesheet = "content.css", content = @`
  @if(family.size() > 1)<p>${v.t("notice.together")}</p>@endif
  @for(var item : family)
    @template.notice.item(v = v, item = item, filter = filter, whole = true)
  @endfor
  <p><a href="${v.schoolHref("notices", filter.query())}">${v.t("notice.back")}</a></p>
`)
