@import org.asunani.staff.base.text.StaffLanguage
@import org.asunani.staff.link.QrSheet
@param QrSheet sheet
!{var name = sheet.link().className();}
!{var school = sheet.school().name();}
!{var qr = sheet.qr();}
<section class="sheet${name.length() > 12 || school.length() > 40 ? " long" : ""}">
  <p class="school">${school}</p>
  <h2>${name}</h2>
  <p class="label"><span lang="ja">${sheet.year().in(StaffLanguage.JA)}</span> / ${sheet.year().in(StaffLanguage.EN)} · ${sheet.link().label()}</p>
  <div class="leads">
    @for(var lines : QrSheet.LINES)
      <p lang="${lines.language().tag()}">${lines.scan()}</p>
    @endfor
  </div>
  <svg role="img" aria-label="QR: ${name}" viewBox="0 0 ${qr.size()} ${qr.size()}" shape-rendering="crispEdges">
    <path d="${qr.path()}"></path>
  </svg>
  <p class="address">${sheet.url().base()}</p>
  <p class="code">${sheet.issued().code().printed()}</p>
  <div class="rules">
    @for(var lines : QrSheet.LINES)
      <p lang="${lines.language().tag()}">${lines.rules()} <strong>${sheet.dates(lines)}</strong></p>
    @endfor
  </div>
</section>
