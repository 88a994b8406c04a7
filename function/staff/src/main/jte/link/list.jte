@import org.asunani.staff.console.SchoolForms
@import org.asunani.staff.console.Visit
@import java.util.List
@import java.util.Map
@import org.asunani.school.SchoolClass
@import org.asunani.staff.teaching.link.Links
@param Visit v
@param List<SchoolClass> classes
@param List<Links.Link> links
@template.layout(v = v, title = v.t("sheet.links"), stylesheet = "teaching.css", content = @`
  @template.link.overused(v = v)
  <p>${v.t("sheet.intro")} <span class="hint">${v.t("sheet.used", links.size(), v.school().plan().links())}</span></p>
  <div class="columns">
    @for(var each : classes)
      !{var name = each.name();}
      <section class="card">
        <h2>${name}</h2>
        @for(var link : links.stream().filter(one -> one.className().equals(name)).toList())
          !{var made = v.t("sheet.made", v.words().time(link.createdAt(), v.school().zone()));}
          <div class="issued">
            <p>${made}<br><span class="hint">${v.t("sheet.expires", v.words().time(link.expiresAt(), v.school().zone()))}</span></p>
            <div class="actions">
              @template.form.button(action = SchoolForms.href(v, "links/replace"), label = v.t("sheet.replace"), fields = Map.of("link", link.id()),
                  about = name + ", " + made, confirm = v.t("sheet.confirm_end", name))
              @template.form.button(action = SchoolForms.href(v, "links/revoke"), label = v.t("sheet.revoke"), fields = Map.of("link", link.id()),
                  style = "danger", about = name + ", " + made, confirm = v.t("sheet.confirm_end", name))
            </div>
          </div>
        @else
          <p>${v.t("sheet.none")}</p>
        @endfor
        <div class="actions">
          @template.form.button(action = SchoolForms.href(v, "links/new"), label = v.t("sheet.create"), fields = Map.of("class", name), style = "", about = name)
          @template.form.button(action = SchoolForms.href(v, "links/preview"), label = v.t("sheet.preview"), fields = Map.of("class", name), about = name)
        </div>
      </section>
    @else
      <p>${v.t("teaching.no_classes")}</p>
    @endfor
  </div>
`)
