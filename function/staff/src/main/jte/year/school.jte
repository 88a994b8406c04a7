@import org.asunani.staff.console.SchoolForms
@import org.asunani.staff.shared.text.Message
@import java.util.Map
@import org.asunani.staff.admin.year.Due
@import org.asunani.staff.admin.year.NewYear
@import org.asunani.staff.admin.year.NewYearPages
@import org.asunani.staff.admin.year.Staying
@import org.asunani.staff.teaching.link.SheetPages
@param org.asunani.staff.console.Visit v
@param Due due
@param Staying review
@param NewYear preview = null
@param String shown = null
!{var school = due.school();}
!{var year = due.year();}
@template.layout(v = v, title = v.t("year.title"), stylesheet = "teaching.css", content = @`
  <p><a href="${SchoolForms.adminHref(school.id())}">${v.nameOf(school)}</a></p>
  @if(preview == null)
    <p>${v.t("year.already_started", Message.year(year))}</p>
    <p><a href="${SheetPages.adminHref(school.id())}">${v.t("sheet.all")}</a></p>
  @else
    <section class="card" id="preview">
      <h2>${v.t("year.span", Message.year(year), v.words().day(year.firstDay()), v.words().day(year.lastDay()))}</h2>
      @if(preview.isEarly(v.now()))
        <p class="banner warn">${v.t("year.early", v.words().day(year.firstDay()))}</p>
      @endif
      <p>${v.t("year.ends")}</p>
      <ul>
        @for(var line : preview.ending())
          <li>${v.t(line)}</li>
        @endfor
      </ul>
      @if(!preview.subscriptions().isEmpty())
        <h3>${v.t("year.each_subscription")}</h3>
        <ul>
          @for(var one : preview.subscriptions())
            <li>${one.name()} <span class="tag ${one.ends() ? "warn" : "good"}">${v.t(one.ends() ? "year.goes" : "year.stays")}</span></li>
          @endfor
        </ul>
      @endif
      <p>${v.t("year.keeps")}</p>
      @if(!preview.classesWithoutLink().isEmpty())
        <p class="banner warn">${v.t("year.without_link", String.join(", ", preview.classesWithoutLink()))}
          <a href="${SheetPages.adminHref(school.id())}">${v.t("sheet.all")}</a></p>
      @endif
      @template.form.button(action = NewYearPages.href(school.id()), label = v.t("year.start", Message.year(year)),
          fields = Map.of("began_from", shown), style = "danger")
    </section>
  @endif
  @template.year.staying(v = v, review = review)
`)
