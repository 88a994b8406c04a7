@import java.util.Map
@import org.asunani.staff.base.input.Fingerprint
<%-- How a feed stands, and what can be done about it. Its forms post to addresses under base. --%>
@param org.asunani.staff.console.Visit v
@param org.asunani.staff.notice.source.Source source
@param org.asunani.staff.notice.source.Feed feed
@param java.time.ZoneId zone
@param String base
!{var name = source.name();}
!{var waiting = feed.waiting();}
!{var failure = feed.failure();}
<p>${v.t("subscription.last_read", v.words().time(feed.times().read(), zone))} <span class="hint">${feed.address().toString()}</span></p>
@if(failure != null)
  <p class="banner bad">${v.t("subscription.failing", v.words().time(failure.since(), zone))} ${failure.problem().in(v.words())}</p>
  <p class="hint">${v.t("subscription.next_try", v.words().time(feed.times().tried().plus(failure.backOff()), zone))}</p>
@endif
@for(var remark : feed.remarks())
  @if(remark.mark() != null && feed.unseenMarks().contains(remark.mark()))
    <div class="banner warn">
      <p>${remark.in(v.words())}</p>
      <div class="actions">
        @template.form.button(action = base + "/seen", label = v.t("subscription.mark_seen"), fields = Map.of("of", name, "remark", remark.mark()), about = name)
      </div>
    </div>
  @else
    <p class="hint">${remark.in(v.words())}</p>
  @endif
@endfor
@if(feed.isUndoneIn(source))
  <div class="banner warn">
    <p>${v.t("subscription.is_undone")}</p>
    <div class="actions">
      @template.form.button(action = base + "/follow", label = v.t("subscription.follow"), fields = Map.of("of", name, "followed", Fingerprint.of(feed.asShown(source))), about = name)
    </div>
  </div>
@elseif(waiting != null)
  <form class="theirs" method="post" action="${base}/accept">
    @template.form.once()
    <input type="hidden" name="of" value="${name}">
    <input type="hidden" name="seen" value="${feed.fingerprint()}">
    <p><strong>${v.t(waiting.summary())}</strong></p>
    @if(!waiting.going().isEmpty())
      <input type="hidden" name="removal" value="true">
      @template.source.items(v = v, items = waiting.going(), listed = waiting.going().size())
      !{var wiped = waiting.wiped();}
      @if(!wiped.isEmpty())<p>${v.t("subscription.instead")}</p>@endif
      @for(var item : wiped.subList(0, Math.min(5, wiped.size())))
        @template.notice.words(v = v, label = "", notice = item.content().notice(item.key()))
      @endfor
      <button>${v.t(wiped.isEmpty() ? "subscription.accept_removal" : "subscription.accept_wipe")}</button>
    @else
      @for(var each : waiting.flagged().entrySet().stream().limit(50).toList())
        !{var content = each.getValue().content();}
        !{var details = each.getKey().details();}
        <label class="choice tick"><input type="checkbox" name="mark" value="${each.getKey().mark()}">${content.day() == null ? "" : v.words().day(content.day()) + " "}${content.title()}</label>
        <p class="lines">${content.body()}</p>
        <p class="hint">${details.isEmpty() ? v.t("subscription.unchecked") : v.t("subscription.found", String.join(", ", details))}</p>
      @endfor
      <button>${v.t("subscription.accept_personal")}</button>
    @endif
  </form>
@endif
<p><a href="${org.asunani.staff.console.Visit.href(base + "/reading", "of", name)}" aria-label="${v.t("subscription.how")}: ${name}">${v.t("subscription.how")}</a></p>
<details>
  <summary>${v.t("subscription.change_address")}</summary>
  <form method="post" action="${base}/follow">
    @template.form.once()
    <input type="hidden" name="of" value="${name}">
    <input type="hidden" name="followed" value="${Fingerprint.of(feed.asShown(source))}">
    @template.source.address(v = v, id = "url-" + feed.id())
    <button class="secondary">${v.t("console.save")}</button>
  </form>
</details>
