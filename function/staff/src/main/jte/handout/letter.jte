@import java.time.format.DateTimeFormatter
@import org.asunani.staff.base.text.StaffLanguage
@param org.asunani.staff.console.Visit v
@param org.asunani.staff.handout.Letter letter
!{var words = letter.words();}
!{var dates = DateTimeFormatter.ofPattern(words.of("letter.date_pattern"), words.language().locale());}
@template.layout(v = v, title = v.t("letter.menu"), heading = false, stylesheet = "handout.css", content = @`
  <div class="no-print">
    <h1>${v.t("letter.menu")}</h1>
    <p>${v.t("letter.hint")}</p>
    @for(var caution : letter.cautions())
      <p class="banner warn">${v.t(caution)}</p>
    @endfor
    <div class="actions">
      <button type="button" data-print>${v.t("sheet.print")}</button>
      <nav class="inline" aria-label="${v.t("letter.language")}">
        ${v.t("letter.language")}
        @for(var language : StaffLanguage.values())
          <a href="?in=${language.tag()}" lang="${language.tag()}" aria-current="${language == words.language() ? "true" : null}">${language.locale().getDisplayLanguage(language.locale())}</a>
        @endfor
      </nav>
    </div>
  </div>
  <article class="card handout" lang="${words.language().tag()}">
    <p class="sender">${dates.format(v.school().today(v.now()))}<br>${v.school().name()}</p>
    <p>${words.of("letter.to")}</p>
    <h2 class="subject">${words.of("letter.title")}</h2>
    <p>${words.of("letter.opening")}</p>
    @for(var section : letter.sections())
      <h3>${section.heading()}</h3>
      <p>${section.text()}</p>
    @endfor
    <ul>
      @for(var line : letter.helplines())
        <li>${line.name()} <strong>${line.contact()}</strong> ${line.hours()}</li>
      @endfor
    </ul>
    <p>${words.of("letter.closing")}</p>
    <p class="hint">${words.of("letter.model_written")}</p>
  </article>
`)
