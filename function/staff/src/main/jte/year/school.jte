@import org.asunani.staff.base.address.ConsolePaths
@import org.asunani.staff.base.input.Fingerprint
@import org.asunani.staff.base.text.Message
@import org.asunani.staff.console.StaleForm
@import org.asunani.staff.lifecycle.year.DueYear
@import org.asunani.staff.lifecycle.year.NewYear
@import org.asunani.staff.lifecycle.year.CarriedOver
@param org.asunani.staff.console.Visit v
@param DueYear due
@param CarriedOver review
@param NewYear preview = null
!{var school = due.school();}
!{var year = due.year();}
@template.layout(v = v, title = v.t("year.title"), stylesheet = "content.css", content = @`
  <p><a href="${ConsolePaths.admin(school.id())}">${v.nameOf(school)}</a></p>
  @if(preview == null)
    <p>${v.t("year.already_started", Message.year(year))}</p>
    <p><a href="${ConsolePaths.sheets(school.id(), true)}">${v.t("sheet.all")}</a></p>
  @else
    <section class="card" id="preview">
      <h2>${v.t("year.span", Message.year(year), v.words().day(year.firstDay()), v.words().day(year.lastDay()))}</h2>
      @template.year.ending(v = v, preview = preview)
      <p>${v.t("year.keeps")}</p>
      <form method="post" action="${ConsolePaths.newYear(school.id())}">
        @template.form.once()
        <input type="hidden" name="${StaleForm.BEGAN_FROM}" value="${Fingerprint.of(preview.shown())}">
        @if(due.isFarOff(v.now()))
          @template.form.checkbox(v = v, name = "early", label = v.t("year.mean_early"))
        @endif
        <button class="danger">${v.t("year.start", Message.year(year))}</button>
      </form>
    </section>
  @endif
  @template.year.staying(v = v, review = review)
`)
