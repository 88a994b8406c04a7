@import java.util.List
@import org.asunani.help.Helpline
@import org.asunani.staff.console.Visit
@param Visit v
@param List<Helpline> own
@param List<Helpline> shown
@param int rows
@template.layout(v = v, title = v.t("safeguarding.helplines"), stylesheet = "content.css", content = @`
  <p class="banner">${v.t(own.isEmpty() ? "safeguarding.using_defaults" : "safeguarding.using_own")}</p>
  <p>${v.t("safeguarding.translated")}</p>
  <p>${v.t("safeguarding.helplines_intro")}</p>
  <form method="post" action="${v.schoolHref("helplines")}">
    @template.form.once()
    @template.form.beganFrom(v = v, stored = own, theirs = @`
      @for(var line : shown)<p>${line.name()} · ${line.contact()} · ${line.hours()}</p>@endfor
    `)
    @for(int n = 1; n <= rows; n++)
      !{var line = n <= shown.size() ? shown.get(n - 1) : new Helpline("", "", "");}
      <fieldset class="card">
        <legend>${v.t("safeguarding.helpline", n)}</legend>
        <div class="row roomy">
          @template.form.input(v = v, name = "name_" + n, label = v.t("safeguarding.name"), value = line.name())
          @template.form.input(v = v, name = "contact_" + n, label = v.t("safeguarding.contact"), value = line.contact())
          @template.form.input(v = v, name = "hours_" + n, label = v.t("safeguarding.hours"), value = line.hours())
        </div>
      </fieldset>
    @endfor
    <button id="save">${v.t("console.save")}</button>
  </form>
`)
