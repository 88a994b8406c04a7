@import java.util.Map
@import org.asunani.staff.base.address.ConsolePaths
@import org.asunani.staff.base.input.Fingerprint
@import org.asunani.staff.console.StaleForm
@import org.asunani.staff.lifecycle.retirement.ClassRetirement.Holdings
@import org.asunani.staff.school.setup.ClassPages
@param org.asunani.staff.console.Visit v
@param Holdings holdings
!{var school = v.school().id();}
!{var name = holdings.of().name();}
@template.layout(v = v, title = name, content = @`
  <p><a href="${ConsolePaths.admin(school)}">${v.nameOf(v.school())}</a></p>
  <div class="columns">
    <form method="post" action="${ClassPages.href(school, name, "/rename")}" class="card">
      <%-- Needs no fingerprint: the address names the class, so a second renaming finds none. --%>
      <h2>${v.t("school.rename")}</h2>
      @template.form.once()
      @template.form.input(v = v, name = "new_name", label = v.t("school.new_name"), hint = v.t("school.rename_hint"), value = name, required = true)
      <button id="rename-class">${v.t("school.rename")}</button>
    </form>
    <section class="card" id="retire">
      <h2>${v.t("school.retire", name)}</h2>
      <p>${v.t("school.retire_hint")}</p>
      <p><strong>${v.t(holdings.counts())}</strong></p>
      @for(var names : java.util.List.of(holdings.notices(), holdings.subscriptions()))
        @if(!names.isEmpty())
          <ul>
            @for(var each : names)
              <li>${each}</li>
            @endfor
          </ul>
        @endif
      @endfor
      <p class="hint">${v.t("school.retire_keeps")}</p>
      @template.form.button(action = ClassPages.href(school, name, "/retire"), label = v.t("school.retire", name),
          fields = Map.of(StaleForm.BEGAN_FROM, Fingerprint.of(holdings)), style = "danger")
    </section>
  </div>
`)
