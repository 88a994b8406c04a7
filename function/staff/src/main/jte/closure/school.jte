@import java.util.List
@import java.util.Map
@import org.asunani.staff.calendar.closure.ClosureOffer
@import org.asunani.staff.calendar.closure.ClosurePages
@import org.asunani.staff.school.Audience
@param org.asunani.staff.console.Visit v
@param String only
@param java.time.LocalDate today
@param Map<String, String> audiences
@param List<org.asunani.staff.calendar.closure.Closures.Stored> closures
@param List<ClosureOffer> offers
@param List<ClosurePages.ComingHoliday> holidays
@template.layout(v = v, title = v.t("closure.days_off"), stylesheet = "content.css", content = @`
  @template.forClass(v = v, name = only, page = "closures")
  <div class="narrow">
    <p>${v.t("closure.intro")}</p>
    @template.closure.form(v = v, today = today, audiences = audiences,
        audience = only.isEmpty() ? "" : new Audience(only, null).value(), button = v.t("closure.add"))
    @if(!offers.isEmpty())
      <section id="offers">
        <h2>${v.t("closure.offers")}</h2>
        <p class="hint">${v.t("closure.offers_hint")}</p>
        @for(var offer : offers)
          !{var days = offer.days();}
          !{var about = days.reason() + " " + days.daysIn(v.words());}
          <article class="card item">
            <div>
              <h3><a href="${v.schoolHref("notices/read", "key", offer.keys().get(0))}">${days.reason()}</a></h3>
              <p class="facts"><span>${days.daysIn(v.words())}</span> <span class="tag">${v.t(days.audience().label())}</span>
                @template.closure.replaces(v = v, offer = offer)</p>
            </div>
            <div class="actions">
              @template.form.button(action = v.classHref("closures/offer"), label = v.t("closure.take"), about = about, fields = Map.of("offer", offer.id(), "take", true))
              @template.form.button(action = v.classHref("closures/offer"), label = v.t("closure.decline"), about = about, fields = Map.of("offer", offer.id(), "take", false))
            </div>
          </article>
        @endfor
      </section>
    @endif
    @template.closure.list(v = v, closures = closures)
    <%-- A file and a holiday concern the whole school. --%>
    @if(only.isEmpty())
      @template.closure.upload(v = v)

      <h2>${v.t("closure.holidays")}</h2>
      @template.closure.missingHolidays(v = v)
      @if(!holidays.isEmpty())
        <p class="hint">${v.t("closure.holidays_hint")}</p>
        <ul id="holidays" class="card holidays">
          @for(var holiday : holidays)
            !{var day = v.words().day(holiday.day());}
            <li>
              <span>
                <strong>${holiday.name()}</strong>
                @if(holiday.open())<span class="tag good">${v.t("closure.is_open")}</span>@endif
                <br>${day}
              </span>
              @template.form.button(action = v.schoolHref("closures/open"), label = v.t(holiday.open() ? "closure.keep_holiday" : "closure.open"),
                  about = holiday.name() + " " + day, fields = Map.of("day", holiday.day(), "open", !holiday.open()))
            </li>
          @endfor
        </ul>
      @endif
    @endif
  </div>
`)
