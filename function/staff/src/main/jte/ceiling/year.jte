@import org.asunani.money.Money
@param org.asunani.staff.console.Visit v
@param org.asunani.staff.money.ceiling.Budget budget
@param Money forecast = null
!{var words = v.words();}
!{var claim = budget.claim();}
!{var ceiling = budget.ceiling().orElse(null);}
@if(ceiling != null && !ceiling.covers(claim))
  <p class="banner bad">${v.t("ceiling.passed", ceiling.arithmetic(claim))}</p>
@endif
<dl class="figures">
  @template.spend.figure(label = v.t("ceiling.voted"), value = ceiling == null ? v.t("ceiling.not_set") : words.money(ceiling.voted()))
  @template.spend.figure(label = v.t("spend.spent"), value = words.money(claim.spent()), note = v.t("ceiling.spent_note"))
  @template.spend.figure(label = v.t("ceiling.promised"), value = words.money(claim.promised()), note = v.t("ceiling.promised_note"))
  @if(ceiling != null)
    @template.spend.figure(label = v.t("ceiling.free"), value = words.money(ceiling.free(claim)), note = v.t("ceiling.free_note"))
  @endif
  @if(forecast != null)
    @template.spend.figure(label = v.t("ceiling.forecast"), value = words.money(forecast), note = v.t("ceiling.forecast_note"))
  @endif
</dl>
