@import java.util.List
@import org.asunani.staff.base.text.Message
@import org.asunani.staff.console.Menu
@import org.asunani.staff.console.Route
@import org.asunani.staff.console.Visit
@param Visit v
@param List<Menu.Item> items
<%-- Of the headings that share a name, the browser keeps only one open. --%>
@param String name = null
@for(var group : Menu.byHeading(items).entrySet())
  !{var links = @`
    @for(var item : group.getValue())
      <a href="${item.href()}" aria-current="${v.isCurrent(items, item) ? "page" : null}">${v.t(item.label())}</a>
    @endfor
  `;}
  @if(group.getKey() == Route.Heading.NONE || group.getValue().size() == 1)
    ${links}
  @else
    !{boolean current = group.getValue().stream().anyMatch(item -> v.isCurrent(items, item));}
    <details name="${name}" class="${group.getKey() == Route.Heading.BOARD ? "whole-board" : null}">
      <summary aria-current="${current ? "true" : null}">${v.t(Message.naming("console.heading", group.getKey()))}</summary>
      <div>${links}</div>
    </details>
  @endif
@endfor
