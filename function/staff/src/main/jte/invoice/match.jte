@param org.asunani.staff.console.Visit v
@param org.asunani.staff.money.invoice.Invoice invoice
@param org.asunani.staff.money.invoice.Reconciliation match
@param org.asunani.money.Money spent
@param java.time.ZoneId boardZone
!{var words = v.words();}
!{var month = invoice.month();}
!{int unexplained = match.unexplained().signum();}
<dl class="figures">
  @template.spend.figure(label = v.t("invoice.charges"), value = words.money(invoice.model()))
  @template.spend.figure(label = v.t("invoice.hosting"), value = words.money(invoice.hosting()))
  @template.spend.figure(label = v.t("invoice.tax"), value = words.money(invoice.tax()))
  @template.spend.figure(label = v.t("invoice.whole"), value = words.money(invoice.total()))
</dl>
<h2>${v.t("invoice.match")}</h2>
<table id="match" class="sums">
  <tbody>
    @template.invoice.amount(id = "invoiced", label = v.t("invoice.invoiced"), value = words.fineMoney(invoice.model().units()))
    @template.invoice.amount(id = "spent", label = v.t("invoice.spent"), value = words.fineMoney(spent.units()))
    @template.invoice.amount(id = "difference", label = v.t("invoice.difference"), value = words.change(match.difference()), sum = true)
    @template.invoice.amount(id = "by-rate", label = v.t("invoice.by_rate"), value = words.change(match.rate()),
        note = v.t("invoice.by_rate_note", invoice.usdRate().toPlainString()))
    @template.invoice.amount(id = "by-zones", label = v.t("invoice.by_zones"), value = words.change(match.timeZones()),
        note = v.t("invoice.by_zones_note", words.time(invoice.zone().startOf(month), boardZone), words.time(invoice.zone().endOf(month), boardZone),
            words.fineMoney(match.onlyInvoiced()), words.fineMoney(match.notInvoiced())))
    @template.invoice.amount(id = "by-estimates", label = v.t("invoice.estimates"), value = words.change(match.estimates()),
        note = v.t("invoice.by_estimates_note", words.fineMoney(match.estimated()), words.fineMoney(match.leftForEstimates())))
    @template.invoice.amount(id = "by-rounding", label = v.t("invoice.by_rounding"), value = words.change(match.rounding()),
        note = v.t("invoice.by_rounding_note"))
    @template.invoice.amount(id = "unexplained", label = v.t("invoice.unexplained"), value = words.change(match.unexplained()), sum = true,
        note = v.t(unexplained == 0 ? "invoice.explained" : unexplained > 0 ? "invoice.unexplained_more" : "invoice.unexplained_less"))
  </tbody>
</table>
