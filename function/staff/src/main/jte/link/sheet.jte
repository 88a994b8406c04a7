@import org.asunani.staff.console.SchoolForms
@import org.asunani.staff.console.Visit
@import org.asunani.staff.teaching.link.Links
@import org.asunani.staff.teaching.link.QrCode
@import org.asunani.staff.shared.text.Words
@import org.asunani.staff.shared.text.StaffLanguage
@param Visit v
@param Links.Issued issued
@param QrCode qr
!{var name = issued.link().className();}
!{var url = v.site().publicUrl();}
@template.layout(v = v, title = v.t("sheet.title", name), heading = false, stylesheet = "teaching.css", content = @`
  <p class="banner warn no-print">${v.t("sheet.once")}</p>
  <div class="actions">
    <button type="button" data-print>${v.t("sheet.print")}</button>
    <a href="${SchoolForms.href(v, "links")}">${v.t("sheet.back")}</a>
  </div>
  <div class="no-print">
    @template.form.input(v = v, name = "address", label = v.t("sheet.address"), value = url.of(issued.code()))
  </div>
  <%-- For students, so in both languages, whichever the teacher reads. --%>
  <section class="card sheet">
    <p>${v.school().name()}</p>
    <h1>${name}</h1>
    @for(var language : StaffLanguage.values())
      <p class="lead" lang="${language.tag()}">${new Words(language, v.words().currency()).of("sheet.scan")}</p>
    @endfor
    <svg role="img" aria-label="${v.t("sheet.qr", name)}" viewBox="0 0 ${qr.size()} ${qr.size()}" shape-rendering="crispEdges">
      <path d="${qr.path()}"></path>
    </svg>
    <p class="code">${issued.code().printed()}</p>
    @for(var language : StaffLanguage.values())
      !{var words = new Words(language, v.words().currency());}
      <p lang="${language.tag()}">
        ${words.of("sheet.type", url.base())}<br>
        <span class="hint">${words.of("sheet.keep", words.time(issued.link().expiresAt(), v.school().zone()))}</span>
      </p>
    @endfor
  </section>
`)
