@import gg.jte.Content
@import org.asunani.staff.base.write.Role
@import org.asunani.staff.console.Menu
@import org.asunani.staff.console.Visit
@param Visit v
@param String title
@param Content content
<%-- Heading: false where the content has its own h1. Stylesheet: a further file of Routes.ASSETS. --%>
@param boolean heading = true
@param String stylesheet = null
!{var school = v.schoolOrNull();}
!{var menu = Menu.of(v);}
<!doctype html>
<html lang="${v.words().language().tag()}">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>${v.problems().isEmpty() ? "" : v.t("console.error") + " "}${title} · ${v.t("console.name")}</title>
  <link rel="icon" href="/assets/icon.svg">
  <link rel="stylesheet" href="/assets/console.css">
  @if(stylesheet != null)
    <link rel="stylesheet" href="/assets/${stylesheet}">
  @endif
  <script type="module" src="/assets/console.js"></script>
</head>
<body>
  <header class="masthead">
    <a class="skip" href="#content">${v.t("console.skip")}</a>
    <div class="bar">
      <a class="brand" href="/">${v.t("console.name")}</a>
      @if(school != null)
        <strong class="where">${v.nameOf(school)}</strong>
      @endif
      <span class="who">${v.actor().name()}</span>
      @if(v.address().isPresent())
        !{var other = v.t("console.other_language_tag");}
        <a lang="${other}" href="${Visit.href("/language", "to", other, "back", v.address().get())}">${v.t("console.other_language")}</a>
      @endif
    </div>
    @if(!menu.isEmpty())
      <%-- On a phone this opens the menu that follows. Inside it, the menu would be shut at a desk too. --%>
      <details class="menu-button"><summary aria-controls="menu">${v.t("console.menu")}</summary></details>
      <nav class="menu" id="menu" aria-label="${v.t("console.menu")}">
        @if(school == null && (v.actor().holds(Role.TEACHER) || v.actor().holds(Role.SAFEGUARDING)))
          <a href="/">${v.t("console.home")}</a>
        @endif
        @template.menu(v = v, items = menu, name = "menu")
      </nav>
    @endif
  </header>
  <main id="content">
    @for(var banner : v.site().banners().apply(v))
      <div class="banner ${banner.urgent() ? "bad" : "warn"} standing no-print">
        <p>${v.t(banner.message())}</p>
        @for(var link : banner.links())<a href="${link.href()}">${link.label()}</a>@endfor
      </div>
    @endfor
    !{var status = v.status();}
    @if(status.isPresent())
      @template.status.explained(v = v, status = status.get())
    @endif
    @if(!v.problems().isEmpty())
      <div class="error-summary" role="alert" tabindex="-1" autofocus>
        <h2>${v.t("console.problem")}</h2>
        <ul>
          @for(var problem : v.problems())
            <li>
              @if(problem.field() == null)
                ${v.t(problem.message())}
              @else
                <a href="#${problem.field()}">${v.t(problem.message())}</a>
              @endif
            </li>
          @endfor
        </ul>
      </div>
    @elseif(v.outcome().isPresent())
      <p class="banner good" role="status">${v.outcome().get()}</p>
    @endif
    @if(heading)
      <h1>${title}</h1>
    @endif
    ${content}
  </main>
</body>
</html>
