package org.asunani.staff.money.invoice;

import java.math.BigDecimal;
import java.util.Currency;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Why an invoice's model charges differ from what the schools spent. Amounts are exact, in units of
 * the currency, and above zero where they make the invoice the larger. The four causes and the
 * unexplained rest add up to the difference.
 *
 * @param onlyInvoiced reported calls in the provider's month but not the schools'
 * @param notInvoiced reported calls in the schools' month but not the provider's
 * @param estimated what the schools were charged for calls whose usage is unknown
 * @param leftForEstimates what the invoice charges beyond the reported calls, as far as those of
 *     unknown usage can have cost it
 */
public record Reconciliation(
    BigDecimal difference,
    BigDecimal rate,
    BigDecimal onlyInvoiced,
    BigDecimal notInvoiced,
    BigDecimal estimated,
    BigDecimal leftForEstimates,
    BigDecimal rounding) {

  static Reconciliation of(Invoice invoice, List<Usage> around, Currency currency) {
    List<Usage> reported = around.stream().filter(usage -> !usage.estimated()).toList();
    List<Usage> estimates = around.stream().filter(Usage::estimated).toList();
    Function<Usage, BigDecimal> charged = usage -> usage.charged().units();
    Function<Usage, BigDecimal> atOurRate = usage -> usage.usd().multiply(usage.usdRate());
    Function<Usage, BigDecimal> atTheirRate = usage -> usage.usd().multiply(invoice.usdRate());

    BigDecimal unrounded = sum(reported, Usage::inMonth, atOurRate);
    BigDecimal beyond =
        invoice.model().units().subtract(sum(reported, Usage::invoiced, atTheirRate));
    BigDecimal leftForEstimates =
        beyond.max(BigDecimal.ZERO).min(sum(estimates, Usage::invoiced, atTheirRate));
    BigDecimal rest = beyond.subtract(leftForEstimates);
    BigDecimal theirRounding =
        rest.abs().compareTo(mostRounding(reported, currency)) < 0 ? rest : BigDecimal.ZERO;

    return new Reconciliation(
        invoice.model().units().subtract(sum(around, Usage::inMonth, charged)),
        sum(reported, Usage::inMonth, atTheirRate).subtract(unrounded),
        sum(reported, usage -> usage.invoiced() && !usage.inMonth(), atTheirRate),
        sum(reported, usage -> usage.inMonth() && !usage.invoiced(), atTheirRate),
        sum(estimates, Usage::inMonth, charged),
        leftForEstimates,
        unrounded.subtract(sum(reported, Usage::inMonth, charged)).add(theirRounding));
  }

  public BigDecimal timeZones() {
    return onlyInvoiced.subtract(notInvoiced);
  }

  public BigDecimal estimates() {
    return leftForEstimates.subtract(estimated);
  }

  public BigDecimal unexplained() {
    return difference.subtract(rate).subtract(timeZones()).subtract(estimates()).subtract(rounding);
  }

  /** An invoice has a line for each model, location and kind of token, in whole coins. */
  private static BigDecimal mostRounding(List<Usage> reported, Currency currency) {
    long lines =
        reported.stream()
            .filter(Usage::invoiced)
            .flatMap(u -> u.tokens().stream().map(t -> List.of(u.model(), u.location(), t.kind())))
            .distinct()
            .count();
    return BigDecimal.valueOf(lines, Math.max(0, currency.getDefaultFractionDigits()));
  }

  private static BigDecimal sum(
      List<Usage> all, Predicate<Usage> which, Function<Usage, BigDecimal> amount) {
    return all.stream().filter(which).map(amount).reduce(BigDecimal.ZERO, BigDecimal::add);
  }
}
