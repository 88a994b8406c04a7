@import java.util.List
@import org.asunani.staff.console.Menu
@import org.asunani.staff.console.Visit
@param Visit v
@param String name
@param List<Menu.Item> items
@param org.asunani.staff.school.status.SchoolStatus status = null
<section class="card">
  <h2>${name}</h2>
  @if(status != null)
    @template.status.explained(v = v, status = status)
  @endif
  <div class="pages">
    @template.menu(v = v, items = items)
  </div>
</section>
