@import com.google.common.collect.ImmutableMap
@import java.util.List
@import java.util.Map
@import org.asunani.staff.teaching.source.Sources
@import org.asunani.staff.teaching.source.Version
@import org.asunani.staff.teaching.subscription.SubscriptionPages
@param org.asunani.staff.console.Visit v
@param List<SubscriptionPages.Subscription> subscriptions
@param List<SubscriptionPages.FromBoard> fromBoard
@param Map<String, String> audiences
!{var base = SubscriptionPages.href(v.school().id());}
!{var zone = v.school().zone();}
@template.layout(v = v, title = v.t("subscription.subscriptions"), stylesheet = "teaching.css", content = @`
  <p>${v.t("subscription.intro")}</p>
  @for(var each : subscriptions)
    !{var name = each.follower().name();}
    !{var audience = each.follower().choices().audience();}
    !{var fields = Map.of("of", name, "shown", Sources.fingerprint(each.follower().source()));}
    <section class="card subscription">
      <h2>${name} <span class="tag">${audiences.getOrDefault(audience, audience)}</span></h2>
      @if(!each.versions().isEmpty())
        !{var version = each.versions().get(0);}
        <p>${v.t("subscription.version", v.words().number(version.notices()), v.words().time(version.at(), zone))}</p>
      @endif
      @template.subscription.feed(v = v, follower = each.follower(), feed = each.feed(), zone = zone, base = base, actions = @`
        @if(Version.canUndo(each.versions()))
          @template.form.button(action = base + "/undo", label = v.t("subscription.undo"), fields = fields, about = name)
        @endif
        @template.form.button(action = base + "/remove", label = v.t("subscription.remove"), fields = fields, about = name,
            style = "danger", confirm = v.t("subscription.confirm_remove", name))
      `)
    </section>
  @endfor
  @for(var each : fromBoard)
    <section class="card">
      <h2>${each.name()} <span class="tag">${v.t("board.from_board")}</span></h2>
      <p>${v.t("board.kept_by_admins")} ${each.readAt() == null ? "" : v.t("subscription.last_read", v.words().time(each.readAt(), zone))}</p>
      @if(each.problem() != null)
        <p class="banner warn">${each.problem().in(v.words())}</p>
      @endif
    </section>
  @endfor
  <form class="card narrow" method="post" action="${base}">
    <h2>${v.t("subscription.new")}</h2>
    @template.form.once()
    @template.form.input(v = v, name = "source", label = v.t("subscription.name"), hint = v.t("subscription.name_hint"), required = true)
    @template.subscription.address(v = v)
    @template.form.select(v = v, name = "audience", label = v.t("notice.audience"), options = audiences)
    @template.subscription.choices(v = v)
    @if(!v.problem("repeat").isEmpty() || v.form().has("repeat"))
      @template.form.select(v = v, name = "repeat", label = v.t("subscription.repeat"), hint = v.t("subscription.repeat_hint"), options = ImmutableMap.of(
          "replace", v.t("subscription.repeat_replace"), "both", v.t("subscription.repeat_both")))
    @endif
    <p><button id="subscribe">${v.t("subscription.subscribe")}</button></p>
  </form>
`)
