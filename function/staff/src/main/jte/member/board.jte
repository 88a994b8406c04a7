@import java.util.List
@import org.asunani.staff.base.address.ConsolePaths
@import org.asunani.staff.school.member.Members.Member
@param org.asunani.staff.console.Visit v
@param List<Member> members
@param List<Member> found
@template.layout(v = v, title = v.t("member.staff"), content = @`
  <div class="columns">
    <section class="card">
      <h2>${v.t("member.board_staff")}</h2>
      <p>${v.t("member.board_staff_hint")}</p>
      @if(v.site().firstAdmin().isPresent())
        <p class="hint">${v.t("member.first_admin", v.site().firstAdmin().get())}</p>
      @endif
      @template.member.table(v = v, action = "/admin/staff", members = members)
    </section>
    <section class="card">
      <h2>${v.t("member.find_person")}</h2>
      <form action="/admin/staff" class="row">
        @template.form.input(v = v, name = "q", label = v.t("member.email"), type = "email", value = v.query().text("q"))
        <button class="secondary">${v.t("member.find")}</button>
      </form>
      @if(found.isEmpty() && v.query().has("q"))
        <p>${v.t("member.no_roles")}</p>
      @endif
      <ul class="links">
        @for(var member : found)
          <li>
            ${v.t(member.role().label())}
            @if(member.school() != null)
              · <a href="${ConsolePaths.admin(member.school())}">${member.school().value()}</a>
            @endif
          </li>
        @endfor
      </ul>
    </section>
  </div>
`)
