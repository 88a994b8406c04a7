@import org.asunani.staff.base.input.Fingerprint
@import org.asunani.staff.base.text.Message
@import org.asunani.staff.lifecycle.year.NewYearPages
@param org.asunani.staff.console.Visit v
@param java.util.List<NewYearPages.Check> checks
@template.layout(v = v, title = v.t("year.title"), content = @`
  <p>${v.t("year.keeps")}</p>
  <form method="post" action="${NewYearPages.ALL}">
    @template.form.once()
    @for(var check : checks)
      !{var school = check.preview().due().school();}
      <section class="card">
        <h2>${v.t("year.of", v.nameOf(school), Message.year(check.preview().year()))}</h2>
        <input type="hidden" name="school" value="${school.id().value()}">
        <input type="hidden" name="shown-${school.id().value()}" value="${Fingerprint.of(check.preview().shown())}">
        @template.year.ending(v = v, check = check)
      </section>
    @endfor
    @if(checks.stream().anyMatch(check -> check.preview().due().isFarOff(v.now())))
      @template.form.checkbox(v = v, name = "early", label = v.t("year.mean_early"))
    @endif
    <div class="actions">
      <button id="start-all" class="danger">${v.t("year.start_chosen", checks.size())}</button>
      <a href="${NewYearPages.ALL}">${v.t("console.cancel")}</a>
    </div>
  </form>
`)
