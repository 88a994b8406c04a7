@import java.util.List
@import java.util.Map
@import org.asunani.staff.console.Visit
@import org.asunani.staff.safeguarding.HelpCalls
@param Visit v
@param List<HelpCalls.Call> unseen
@param List<HelpCalls.Call> seen
@template.layout(v = v, title = v.t("safeguarding.calls"), stylesheet = "content.css", content = @`
  <p>${v.t("safeguarding.intro")}</p>
  <h2>${v.t("safeguarding.unseen")}</h2>
  @for(var call : unseen)
    <article class="card item urgent">
      @template.safeguarding.call(v = v, call = call)
      <div class="actions">
        @template.form.button(action = v.schoolHref("help"), label = v.t("safeguarding.mark_seen"),
            fields = Map.of("call", call.id(), "times", call.times()),
            about = call.className() + ", " + v.words().time(call.firstAt(), v.school().zone()))
      </div>
    </article>
  @else
    <p class="card">${v.t("safeguarding.none")}</p>
  @endfor
  @if(!seen.isEmpty())
    <h2>${v.t("safeguarding.seen")}</h2>
    @for(var call : seen)
      <article class="card item">@template.safeguarding.call(v = v, call = call)</article>
    @endfor
  @endif
`)
