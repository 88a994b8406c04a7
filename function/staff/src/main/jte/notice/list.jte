@import org.asunani.staff.console.SchoolForms
@import org.asunani.staff.console.Visit
@import java.util.Map
@import org.asunani.staff.teaching.notice.NoticePages
@import org.asunani.staff.teaching.notice.StoredNotice
@import org.asunani.staff.shared.text.Message
@param Visit v
@param NoticePages.Listing listing
!{var past = listing.live() ? "" : "yes";}
@template.layout(v = v, title = v.t("notice.notices"), stylesheet = "teaching.css", content = @`
  @template.link.overused(v = v)
  @template.subscription.attention(v = v)
  <div class="actions">
    <a class="button" id="new-notice" href="${SchoolForms.href(v, "notices/new")}">${v.t("notice.new")}</a>
    <span class="hint">${v.t("notice.used", v.words().number(listing.used()), v.words().number(v.school().plan().notices()))}</span>
  </div>
  <div class="toolbar">
    <nav class="tabs" aria-label="${v.t("notice.which")}">
      <a href="${SchoolForms.href(v, "notices")}" aria-current="${listing.live() ? "true" : null}">${v.t("notice.live")}</a>
      <a href="${SchoolForms.href(v, "notices", "past", "yes")}" aria-current="${listing.live() ? null : "true"}">${v.t("notice.past")}</a>
    </nav>
    <form class="inline" role="search" action="${SchoolForms.href(v, "notices")}">
      @if(!listing.live())<input type="hidden" name="past" value="yes">@endif
      <input type="search" name="q" value="${listing.words()}" aria-label="${v.t("notice.search")}">
      <button class="secondary nowrap">${v.t("notice.search")}</button>
    </form>
  </div>
  @for(var stored : listing.notices())
    !{var notice = stored.notice();}
    !{var status = stored.status(v.school(), v.now());}
    <article class="card item">
      <div>
        <h2>${notice.title()}</h2>
        @template.notice.facts(v = v, notice = notice, first = @`
          @if(status != StoredNotice.Status.SHOWN)
            <span class="tag warn">${v.t(Message.naming("notice.status", status))}</span>
          @endif
        `)
        <p class="lines excerpt">${notice.body()}</p>
      </div>
      @if(!stored.withdrawn())
        <div class="actions">
          <a class="button secondary" href="${SchoolForms.href(v, "notices/edit", "key", notice.key())}"
             aria-label="${v.t("notice.edit")}: ${notice.title()}">${v.t("notice.edit")}</a>
          <a class="button secondary" href="${SchoolForms.href(v, "notices/new", "corrects", notice.key())}"
             aria-label="${v.t("notice.correct")}: ${notice.title()}">${v.t("notice.correct")}</a>
          @template.form.button(action = SchoolForms.href(v, "notices/withdraw"), label = v.t("notice.withdraw"),
              fields = Map.of("key", notice.key()), style = "danger", about = notice.title(),
              confirm = v.t("notice.confirm_withdraw", notice.title()))
        </div>
      @endif
    </article>
  @else
    <p>${v.t("notice.none")}</p>
  @endfor
  <div class="actions">
    @if(listing.page() > 1)
      <a rel="prev" href="${SchoolForms.href(v, "notices", "past", past, "q", listing.words(), "page", listing.page() - 1)}">${v.t("notice.previous")}</a>
    @endif
    @if(listing.more())
      <a rel="next" href="${SchoolForms.href(v, "notices", "past", past, "q", listing.words(), "page", listing.page() + 1)}">${v.t("notice.next")}</a>
    @endif
  </div>
`)
