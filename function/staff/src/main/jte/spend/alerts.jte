@import org.asunani.staff.base.address.ConsolePaths
@param org.asunani.staff.console.Visit v
@param java.util.List<org.asunani.staff.money.alert.Alert> alerts
@template.layout(v = v, title = v.t("alert.title"), content = @`
  <p>${v.t("alert.hint")}</p>
  @if(alerts.isEmpty())
    <p>${v.t("console.none")}</p>
  @endif
  @for(var alert : alerts)
    <p class="card">
      <a href="${ConsolePaths.spending(alert.school().id())}">${v.nameOf(alert.school())}</a>
      <small>${v.words().time(alert.raisedAt(), alert.school().zone())}</small><br>
      ${alert.in(v.words())}
    </p>
  @endfor
`)
