@import org.asunani.staff.base.input.Fingerprint
@import org.asunani.staff.base.text.Message
@import org.asunani.staff.lifecycle.year.NewYearPages
@param org.asunani.staff.console.Visit v
@param java.util.List<org.asunani.staff.lifecycle.year.NewYear> previews
@template.layout(v = v, title = v.t("year.title"), content = @`
  <p>${v.t("year.keeps")}</p>
  <form method="post" action="${NewYearPages.ALL}">
    @template.form.once()
    @for(var preview : previews)
      !{var school = preview.due().school();}
      <section class="card">
        <h2>${v.t("year.of", v.nameOf(school), Message.year(preview.year()))}</h2>
        <input type="hidden" name="school" value="${school.id().value()}">
        <input type="hidden" name="shown-${school.id().value()}" value="${Fingerprint.of(preview.shown())}">
        @template.year.ending(v = v, preview = preview)
      </section>
    @endfor
    @if(previews.stream().anyMatch(preview -> preview.due().isFarOff(v.now())))
      @template.form.checkbox(v = v, name = "early", label = v.t("year.mean_early"))
    @endif
    <div class="actions">
      <button id="start-all" class="danger">${v.t("year.start_chosen", previews.size())}</button>
      <a href="${NewYearPages.ALL}">${v.t("console.cancel")}</a>
    </div>
  </form>
`)
