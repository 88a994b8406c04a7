@import java.util.List
@import org.asunani.staff.console.Menu
@import org.asunani.staff.console.Visit
@param Visit v
@param String name
@param List<Menu.Item> items
<section class="card">
  <h2>${name}</h2>
  <ul class="links">
    @for(var item : items)
      <li><a href="${item.href()}">${v.t(item.label())}</a></li>
    @endfor
  </ul>
</section>
