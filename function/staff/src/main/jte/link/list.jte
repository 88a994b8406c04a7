@import java.util.List
@import java.util.Map
@import org.asunani.school.SchoolClass
@import org.asunani.staff.base.text.Message
@import org.asunani.staff.console.Visit
@import org.asunani.staff.link.LinkPages
@import org.asunani.staff.link.Links
@import org.asunani.staff.link.YearChoice
@import org.asunani.staff.use.UsePages
@param Visit v
@param String only
@param List<SchoolClass> classes
@param List<Links.Link> links
!{var year = v.school().yearInForce(v.now());}
!{var next = v.school().nextYear(v.now());}
!{var ahead = links.stream().filter(link -> link.isAfter(year)).count();}
!{var opened = UsePages.openedInSevenDays(v);}
@template.layout(v = v, title = v.t("sheet.links"), stylesheet = "content.css", content = @`
  @template.forClass(v = v, name = only, page = "links")
  @template.link.overused(v = v)
  <p>${v.t("sheet.intro")} <span class="hint">${v.t("sheet.used", links.size() - ahead, v.school().plan().links(), ahead)}</span></p>
  @if(only.isEmpty() && !classes.isEmpty())
    @template.link.printAll(v = v, action = v.schoolHref("links/sheets"))
  @endif
  <div class="columns">
    @for(var each : classes.stream().filter(one -> only.isEmpty() || one.name().equals(only)).toList())
      !{var name = each.name();}
      <section class="card">
        <h2>${name}</h2>
        @template.use.opened(v = v, times = opened.getOrDefault(name, 0L))
        @for(var link : links.stream().filter(one -> one.className().equals(name)).toList())
          !{var about = link.name() + ", " + LinkPages.period(v, link);}
          <div class="issued">
            <p>
              <strong>${link.label()}</strong>
              @if(link.isAfter(year))<span class="tag">${v.t(Message.year(year.next()))}</span>@endif
              <br>${LinkPages.period(v, link)}
              <br><span class="hint">${v.t("sheet.made", v.words().time(link.createdAt(), v.school().zone()))}</span>
            </p>
            <div class="actions">
              @template.form.button(action = v.classHref("links/replace"), label = v.t("sheet.replace"), fields = Map.of("link", link.id()),
                  about = about, confirm = v.t("sheet.confirm_end", link.name()))
              @template.form.button(action = v.classHref("links/revoke"), label = v.t("sheet.revoke"), fields = Map.of("link", link.id()),
                  style = "danger", about = about, confirm = v.t("sheet.confirm_end", link.name()))
            </div>
          </div>
        @else
          <p>${v.t("sheet.none")}</p>
        @endfor
        <form method="post" action="${v.classHref("links/new")}">
          @template.form.once()
          <input type="hidden" name="class" value="${name}">
          <div class="field">
            <label>${v.t("link.label")}<span class="unseen">: ${name}</span><br><input name="own_label" maxlength="30" autocomplete="off"></label>
          </div>
          <div class="actions">
            <button name="year" value="${YearChoice.value(year)}">${v.t("sheet.create")}<span class="unseen">: ${name}</span></button>
            @if(!next.equals(year))
              <button name="year" value="${YearChoice.value(next)}" class="secondary">${v.t("sheet.create_ahead", Message.year(next))}<span class="unseen">: ${name}</span></button>
            @endif
          </div>
        </form>
        <div class="actions">
          @template.form.button(action = v.classHref("links/preview"), label = v.t("sheet.preview"), fields = Map.of("class", name), about = name)
        </div>
      </section>
    @else
      <p>${v.t("school.no_classes_yet")}</p>
    @endfor
  </div>
`)
