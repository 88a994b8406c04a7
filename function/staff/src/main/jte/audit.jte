@import org.asunani.staff.base.write.Role
@param org.asunani.staff.console.Visit v
@param java.util.List<org.asunani.staff.school.audit.AuditEvent> events
@param String older
@template.layout(v = v, title = v.t("audit.title"), content = @`
  <p>${v.t("audit.hint")}</p>
  @if(v.actor().holds(Role.ADMIN) || v.actor().holds(Role.FINANCE))
    <form action="/audit" class="row filter">
      @template.form.input(v = v, name = "school", label = v.t("audit.school"), value = v.query().text("school"))
      <button class="secondary">${v.t("audit.filter")}</button>
    </form>
  @endif
  @if(events.isEmpty())
    <p>${v.query().text("school").isBlank() ? v.t("console.none") : v.t("audit.none_for", v.query().text("school"))}</p>
  @else
    @template.table(label = v.t("audit.title"), content = @`
      <thead>
        <tr><th>${v.t("audit.when")}</th><th>${v.t("audit.what")}</th><th>${v.t("school.school")}</th><th>${v.t("audit.who")}</th></tr>
      </thead>
      <tbody>
        @for(var event : events)
          <tr>
            <th scope="row">${v.words().time(event.at(), event.zone())}</th>
            <td class="wide">${event.actionIn(v.words())}<br><small>${event.detail()}</small></td>
            <td class="wide">${event.schoolName()}<br><small>${event.schoolId()}</small></td>
            <td>${event.actor()}</td>
          </tr>
        @endfor
      </tbody>
    `)
  @endif
  @if(!older.isEmpty())
    <p><a id="older" href="${older}">${v.t("audit.older")}</a></p>
  @endif
`)
