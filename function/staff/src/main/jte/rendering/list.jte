@import java.util.List
@import java.util.Map
@import org.asunani.rendering.Original
@import org.asunani.staff.notice.translation.RenderingPages
@import org.asunani.staff.notice.translation.RenderingStates
@param org.asunani.staff.console.Visit v
@param Map<Original, List<String>> texts
@param RenderingStates states
@template.layout(v = v, title = v.t("rendering.title"), stylesheet = "content.css", content = @`
  <p>${v.t("rendering.intro")}</p>
  @if(v.school().languages().isEmpty())
    <p class="banner warn">${v.t("rendering.no_languages")}</p>
  @endif
  @for(var entry : texts.entrySet())
    !{var text = entry.getKey();}
    !{var name = entry.getValue().isEmpty() ? text.title() : String.join(" · ", entry.getValue());}
    <h2>${name}</h2>
    <div class="renderings">
      <article class="card">
        <h3>${v.t("rendering.original")}</h3>
        <p class="lines"><strong>${text.title()}</strong></p>
        <p class="lines">${text.body()}</p>
      </article>
      @for(var state : states.of(text))
        @template.rendering.one(v = v, state = state, name = name)
      @endfor
    </div>
  @else
    <p>${v.t("console.none")}</p>
  @endfor
  <p><a href="${RenderingPages.back(v)}">${v.t("rendering.back")}</a></p>
`)
