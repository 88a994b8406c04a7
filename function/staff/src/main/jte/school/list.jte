@import java.util.List
@import java.util.Map
@import org.asunani.school.SchoolId
@import org.asunani.staff.base.address.ConsolePaths
@import org.asunani.staff.base.tenant.School
@import org.asunani.staff.school.setup.Readiness
@import org.asunani.staff.school.status.SchoolStatus
@param org.asunani.staff.console.Visit v
@param List<School> schools
@param Map<SchoolId, SchoolStatus> statuses
@param boolean allPaused
@param boolean mailed
@param Map<SchoolId, Readiness> readiness
@template.layout(v = v, title = v.t("school.schools"), content = @`
  @if(allPaused)
    <p class="banner bad">${v.t("school.all_are_paused")}</p>
  @endif
  @if(!mailed)
    <p class="banner warn">${v.t("school.no_mail")}</p>
  @endif
  <div class="actions">
    <a class="button" href="/admin/new-school">${v.t("school.new_school")}</a>
    <a class="button" id="roster" href="/admin/roster">${v.t("roster.title")}</a>
    @if(allPaused)
      @template.form.button(action = "/admin/pause", label = v.t("school.resume_all"), fields = Map.of("paused", false))
    @else
      @template.form.button(action = "/admin/pause", label = v.t("school.pause_all"), fields = Map.of("paused", true),
          style = "danger", confirm = v.t("school.pause_all_confirm"))
    @endif
  </div>
  @if(schools.isEmpty())
    <p>${v.t("school.no_schools")}</p>
  @else
    @template.table(label = v.t("school.schools"), content = @`
      <thead>
        <tr><th>${v.t("school.school")}</th><th>${v.t("status.title")}</th><th>${v.t("school.missing")}</th><th>${v.t("school.plan")}</th><th>${v.t("school.id")}</th><th>${v.t("school.zone")}</th></tr>
      </thead>
      <tbody>
        @for(var school : schools)
          <tr>
            <th scope="row"><a href="${ConsolePaths.admin(school.id())}">${v.nameOf(school)}</a></th>
            <td>@template.status.tags(v = v, status = statuses.get(school.id()))</td>
            <td class="gaps">@template.school.gaps(v = v, readiness = readiness.get(school.id()))</td>
            <td>${school.plan().toString()}</td>
            <td class="nowrap">${school.id().value()}</td>
            <td>${school.zone().getId()}</td>
          </tr>
        @endfor
      </tbody>
    `)
  @endif
`)
