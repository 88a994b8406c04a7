@import java.util.List
@import java.util.Map
@import org.asunani.staff.school.member.MemberPages
@import org.asunani.staff.school.member.Members.Member
@param org.asunani.staff.console.Visit v
@param String action
@param List<Member> members
@if(!members.isEmpty())
  @template.table(label = v.t("member.staff"), content = @`
    <thead>
      <tr><th>${v.t("member.email")}</th><th>${v.t("member.role")}</th><th><span class="unseen">${v.t("console.actions")}</span></th></tr>
    </thead>
    <tbody>
      @for(var member : members)
        <tr>
          <th scope="row" class="who">${member.email()}</th>
          <td class="nowrap">${v.t(member.role().label())}</td>
          <td class="number">
            @template.form.button(action = action + "/remove", label = v.t("console.remove"), about = member.email(),
                fields = Map.of("member", member.email(), "held", member.role()), style = "danger",
                confirm = v.t("member.remove_role_confirm", member.email()))
          </td>
        </tr>
      @endfor
    </tbody>
  `)
@endif
<form method="post" action="${action}">
  @template.form.once()
  @template.form.input(v = v, name = "email", label = v.t("member.email"), type = "email", required = true)
  @template.form.select(v = v, name = "role", label = v.t("member.role"), options = MemberPages.roles(v))
  <button id="give-role">${v.t("member.give_role")}</button>
</form>
