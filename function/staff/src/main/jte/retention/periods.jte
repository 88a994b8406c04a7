@import java.util.Map
@import org.asunani.staff.base.address.ConsolePaths
@import org.asunani.staff.base.input.Fingerprint
@import org.asunani.staff.console.StaleForm
@import org.asunani.staff.lifecycle.retention.Retention
@param org.asunani.staff.console.Visit v
@param Retention retention
@template.layout(v = v, title = v.t("retention.title"), content = @`
  <p>${v.t(retention.periods())} ${v.t("retention.never")}</p>
  <div class="columns">
    <form method="post" action="${ConsolePaths.RETENTION}" class="card">
      @template.form.once()
      @template.form.beganFrom(v = v, form = "days", stored = retention.helpCallDays(), theirs = @`<p>${v.t(retention.periods())}</p>`)
      @template.form.input(v = v, name = "help_call_days", label = v.t("retention.help_call_days"),
          hint = v.t("retention.help_call_days_hint", Retention.MIN_HELP_CALL_DAYS, Retention.MAX_HELP_CALL_DAYS),
          value = Integer.toString(retention.helpCallDays()), inputmode = "numeric")
      <button id="save-retention">${v.t("console.save")}</button>
    </form>
    @if(retention.awaitsWarning())
      <section class="card">
        <p>${v.t("retention.confirm_hint", Retention.GRACE.toDays())}</p>
        @template.form.button(action = ConsolePaths.RETENTION + "/confirm", label = v.t("retention.confirm"),
            fields = Map.of(StaleForm.BEGAN_FROM, Fingerprint.of(retention.helpCallDays())))
      </section>
    @endif
  </div>
`)
