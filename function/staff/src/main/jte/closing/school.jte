@import org.asunani.staff.base.address.ConsolePaths
@param org.asunani.staff.console.Visit v
@param boolean unseenCall
!{var id = v.school().id();}
!{var here = ConsolePaths.admin(id) + "/leaving";}
@template.layout(v = v, title = v.t("closing.title"), content = @`
  <p class="hint"><a href="${ConsolePaths.admin(id)}">${v.nameOf(v.school())}</a></p>
  <div class="columns">
    <form method="get" action="${here}/roster.csv" class="card">
      <h2>${v.t("export.title")}</h2>
      <p>${v.t("export.hint")}</p>
      <p>${v.t("export.where.roster")}</p>
      <p>${v.t("export.teachers_export")}</p>
      @template.form.input(v = v, name = "as", label = v.t("export.as"), hint = v.t("export.as_hint"), value = id.value())
      <button class="secondary">${v.t("export.download_roster")}</button>
    </form>
    <form method="post" action="${here}" class="card">
      <h2>${v.t("closing.close")}</h2>
      @template.form.once()
      <p>${v.t("closing.close_hint")}</p>
      <p class="banner warn">${v.t(unseenCall ? "closing.unseen_call" : "closing.for_good")}</p>
      @if(!unseenCall)
        @template.form.input(v = v, name = "confirm", label = v.t("closing.confirm", id), required = true)
        <button id="close-school" class="danger">${v.t("closing.close")}</button>
      @endif
    </form>
  </div>
`)
