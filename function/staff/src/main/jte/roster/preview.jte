@import java.util.stream.Collectors
@import org.asunani.staff.school.roster.Roster
@import org.asunani.staff.school.roster.RosterImport
@import org.asunani.staff.school.roster.RosterImport.Removing
@import org.asunani.staff.school.roster.RosterPages
@import org.asunani.staff.school.roster.RosterPlan
@import org.asunani.staff.school.roster.RosterChange.Kind
@param org.asunani.staff.console.Visit v
@param Roster roster
@param RosterPlan plan
!{var people = plan.steps(Kind.MISSING_ROLE);}
!{var classes = plan.steps(Kind.MISSING_CLASS);}
!{var bySchool = RosterPages.bySchool(v, plan);}
@template.layout(v = v, title = v.t("roster.preview_title"), content = @`
  <p id="summary">${bySchool.isEmpty() ? v.t("roster.nothing_new") : v.t("roster.will", RosterImport.summary(plan, Removing.NOTHING))}</p>
  @for(var note : roster.notes())
    <p class="banner warn">${v.t(note)}</p>
  @endfor
  @for(var warning : plan.warnings())
    <p class="banner warn">${v.t(warning)}</p>
  @endfor
  @if(!plan.unguarded().isEmpty())
    <p class="banner warn" id="unguarded">${v.t("roster.unguarded", plan.unguarded().stream().map(plan::label).collect(Collectors.joining(", ")))}</p>
  @endif
  <form method="post" action="/admin/roster/apply" enctype="multipart/form-data">
    @template.form.once()
    @if(!people.isEmpty())
      <section class="card" id="missing-staff">
        @template.roster.missing(v = v, plan = plan, steps = people, title = v.t("roster.missing_staff"), subject = v.t("member.email"))
        @if(!plan.unguardedByRemoval().isEmpty())
          <p class="banner warn">${v.t("roster.unguarded_by_removal", plan.unguardedByRemoval().stream().map(plan::label).collect(Collectors.joining(", ")))}</p>
        @endif
        @template.form.checkbox(v = v, name = "remove_staff", label = v.t("roster.remove_staff", people.size()), hint = v.t("roster.remove_staff_hint"))
      </section>
    @endif
    @if(!classes.isEmpty())
      <section class="card" id="missing-classes">
        @template.roster.missing(v = v, plan = plan, steps = classes, title = v.t("roster.missing_classes"), subject = v.t("school.class"))
        @template.form.checkbox(v = v, name = "retire_classes", label = v.t("roster.retire_classes", classes.size()), hint = v.t("roster.retire_classes_hint"))
      </section>
    @endif
    @if(!bySchool.isEmpty())
      <section class="card" id="changes">
        <h2>${v.t("roster.changes")}</h2>
        @for(var school : bySchool.entrySet())
          !{var steps = school.getValue();}
          <%-- The board's roles and a school's changed settings are few, and matter most. --%>
          <details open="${bySchool.size() <= 3 || steps.get(0).school() == null || steps.get(0).kind() == Kind.CHANGE_SCHOOL}">
            <summary>${v.t(steps.get(0).kind() == Kind.ADD_SCHOOL ? "roster.new_school_with" : "roster.school_with", school.getKey(), steps.size())}</summary>
            @template.table(label = school.getKey(), content = @`
              <thead>
                <tr><th>${v.t("roster.change")}</th><th>${v.t("roster.subject")}</th><th>${v.t("roster.detail")}</th></tr>
              </thead>
              <tbody>
                @for(var step : steps)
                  <tr><td>${v.t(step.kind().label())}</td><th scope="row" class="who">${step.subject()}</th><td>${v.t(step.detail())}</td></tr>
                @endfor
              </tbody>
            `)
          </details>
        @endfor
      </section>
    @endif
    <div class="actions">
      @if(!plan.steps().isEmpty())
        @template.form.confirm(label = v.t("roster.apply"), carried = roster.packed(), shown = plan.shown())
      @endif
      <a href="/admin/roster">${v.t("console.cancel")}</a>
    </div>
  </form>
`)
