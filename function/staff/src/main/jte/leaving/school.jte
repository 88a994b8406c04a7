@import org.asunani.staff.base.address.ConsolePaths
@param org.asunani.staff.console.Visit v
@param boolean unseenCall
!{var id = v.school().id();}
!{var here = ConsolePaths.admin(id) + "/leaving";}
@template.layout(v = v, title = v.t("leaving.title"), content = @`
  <p class="hint"><a href="${ConsolePaths.admin(id)}">${v.nameOf(v.school())}</a></p>
  <div class="columns">
    <form method="get" action="${here}/roster.csv" class="card">
      <h2>${v.t("leaving.export")}</h2>
      <p>${v.t("leaving.export_hint")}</p>
      <p>${v.t("leaving.where.roster")}</p>
      <p>${v.t("leaving.teachers_export")}</p>
      @template.form.input(v = v, name = "as", label = v.t("leaving.as"), hint = v.t("leaving.as_hint"), value = id.value())
      <button class="secondary">${v.t("leaving.download_roster")}</button>
    </form>
    <form method="post" action="${here}" class="card">
      <h2>${v.t("leaving.close")}</h2>
      @template.form.once()
      <p>${v.t("leaving.close_hint")}</p>
      <p class="banner warn">${v.t(unseenCall ? "leaving.unseen_call" : "leaving.for_good")}</p>
      @if(!unseenCall)
        @template.form.input(v = v, name = "confirm", label = v.t("leaving.confirm", id), required = true)
        <button id="close-school" class="danger">${v.t("leaving.close")}</button>
      @endif
    </form>
  </div>
`)
