@import java.util.List
@import java.util.Map
@import org.asunani.school.SchoolId
@import org.asunani.staff.console.Menu
@import org.asunani.staff.console.Visit
@import org.asunani.staff.base.tenant.School
@import org.asunani.staff.school.status.SchoolStatus
@param Visit v
@param List<Menu.Item> board
@param Map<School, List<Menu.Item>> schools
@param Map<SchoolId, SchoolStatus> statuses
@template.layout(v = v, title = v.t("console.home"), content = @`
  <div class="columns">
    @if(!board.isEmpty())
      @template.place(v = v, name = v.t("console.board"), items = board)
    @endif
    @for(var school : schools.entrySet())
      @template.place(v = v, name = v.nameOf(school.getKey()), items = school.getValue(), status = statuses.get(school.getKey().id()))
    @endfor
  </div>
`)
