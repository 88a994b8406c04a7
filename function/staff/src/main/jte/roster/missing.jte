@import java.util.List
@import org.asunani.staff.school.roster.RosterPages
@import org.asunani.staff.school.roster.RosterPlan
@import org.asunani.staff.school.roster.RosterChange
@param org.asunani.staff.console.Visit v
@param RosterPlan plan
@param List<RosterChange> steps
@param String title
@param String subject
<h2>${title}</h2>
@template.table(label = title, content = @`
  <thead>
    <tr><th>${subject}</th><th>${v.t("school.school")}</th><th>${v.t("roster.detail")}</th></tr>
  </thead>
  <tbody>
    @for(var step : steps)
      <tr><th scope="row" class="who">${step.subject()}</th><td>${RosterPages.place(v, plan, step)}</td><td>${v.t(step.detail())}</td></tr>
    @endfor
  </tbody>
`)
