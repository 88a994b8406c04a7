@import java.util.List
@import org.asunani.staff.console.Menu
@import org.asunani.staff.console.Visit
@param Visit v
@param String label
@param List<Menu.Item> items
@param boolean named = false
@if(!items.isEmpty())
  <nav class="menu" aria-label="${label}">
    @if(named)
      <strong>${label}</strong>
    @endif
    @for(var item : items)
      <a href="${item.href()}" aria-current="${v.isCurrent(items, item) ? "page" : null}">${v.t(item.label())}</a>
    @endfor
  </nav>
@endif
