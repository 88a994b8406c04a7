@import java.util.Optional
@import org.asunani.staff.money.invoice.BillingZone
@import org.asunani.staff.money.invoice.BoardStatement
@import org.asunani.staff.money.invoice.Invoice
@import org.asunani.staff.money.invoice.Reconciliation
@param org.asunani.staff.console.Visit v
@param java.time.YearMonth present
@param java.time.ZoneId boardZone
@param BoardStatement statement
@param Optional<Invoice> invoice
@param BillingZone zone
@param Optional<Reconciliation> match
!{var words = v.words();}
!{var month = statement.month();}
@template.layout(v = v, title = v.t("invoice.title_of", words.month(month)), stylesheet = "figures.css", content = @`
  <div class="actions">
    @template.spend.months(v = v, path = "/finance/invoice", month = month, present = present)
    <a id="statement" href="/finance/invoice/statement.csv?month=${month.toString()}">${v.t("spend.statement")}</a>
  </div>
  @if(v.now().isBefore(zone.endOf(month)))
    <p class="banner warn">${v.t("invoice.not_ended", words.time(zone.endOf(month), boardZone))}</p>
  @endif
  <div class="invoice">
    @if(match.isPresent())
      @template.invoice.match(v = v, invoice = invoice.get(), match = match.get(), spent = statement.spent(), boardZone = boardZone)
    @endif
    @template.invoice.statement(v = v, statement = statement)
  </div>
  @template.invoice.form(v = v, month = month, invoice = invoice, zone = zone)
`)
