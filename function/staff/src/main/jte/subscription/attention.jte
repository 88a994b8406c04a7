@import org.asunani.staff.teaching.subscription.SubscriptionPages
@param org.asunani.staff.console.Visit v
@if(SubscriptionPages.needsAttention(v))
  <p class="banner warn"><a href="${SubscriptionPages.href(v.school().id())}">${v.t("subscription.mail_subject")}</a></p>
@endif
