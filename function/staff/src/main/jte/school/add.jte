@import org.asunani.school.Country
@import org.asunani.staff.base.tenant.Plan
@import org.asunani.staff.base.tenant.School
@import org.asunani.staff.school.setup.SchoolPages
@param org.asunani.staff.console.Visit v
@param java.time.ZoneId zone
@template.layout(v = v, title = v.t("school.new_school"), content = @`
  <form method="post" action="/admin/new-school" class="card">
    @template.form.once()
    <%-- Needs no fingerprint: it only adds, and an ID that is taken is refused. --%>
    @template.form.input(v = v, name = "name", label = v.t("school.name"), required = true)
    @template.form.input(v = v, name = "id", label = v.t("school.id"), hint = v.t("school.id_hint"), required = true)
    @template.form.input(v = v, name = "zone", label = v.t("school.zone"), hint = v.t("school.zone_hint"), value = zone.getId(), list = "zones")
    <datalist id="zones">
      @for(var name : School.zones())
        <option value="${name}"></option>
      @endfor
    </datalist>
    @template.form.input(v = v, name = "country", label = v.t("school.country"), hint = v.t("school.country_hint"), value = Country.DEFAULT)
    @template.form.input(v = v, name = "year_end", label = v.t("school.year_end"), hint = v.t("school.new_year_end_hint"))
    @template.form.select(v = v, name = "plan", label = v.t("school.plan"), options = SchoolPages.plans(v.words()), value = Plan.STANDARD.toString())
    <button id="add-school">${v.t("school.new_school")}</button>
  </form>
`)
