@import org.asunani.staff.console.Visit
@param Visit v
@param java.util.List<String> names
@template.layout(v = v, title = v.t("masking.names"), stylesheet = "content.css", content = @`
  <form class="card narrow" method="post" action="${v.schoolHref("names")}">
    @template.form.once()
    <p>${v.t("masking.intro")}</p>
    @template.form.beganFrom(v = v, stored = names, theirs = @`<p>${String.join(", ", names)}</p>`)
    @template.form.textarea(v = v, name = "names", label = v.t("masking.list"), hint = v.t("masking.hint"), value = String.join("\n", names), rows = 14)
    <button id="save">${v.t("console.save")}</button>
  </form>
`)
