package org.asunani.staff.money.invoice;

import static java.util.Comparator.comparing;

import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.asunani.db.Tx;
import org.asunani.money.Money;
import org.asunani.staff.base.text.Message;

/**
 * All schools' month in tokens and US dollars. Its calls are those of the schools' own month, as on
 * every other page of finance.
 *
 * @param spent in the deployment's currency, estimates included
 */
public record BoardStatement(
    YearMonth month, List<Line> lines, List<Estimate> estimates, Money spent) {

  /** A model, and what it was called for: "answer" or "rendering". */
  public record Purpose(String model, String location, String kind) {
    private static final Comparator<Purpose> ORDER =
        comparing(Purpose::model).thenComparing(Purpose::location).thenComparing(Purpose::kind);

    public Message label() {
      return Message.of(kind.equals("answer") ? "spend.answers" : "spend.renderings");
    }
  }

  /** Tokens that the provider reported, at one price for a million. */
  public record Line(
      Purpose purpose, TokenKind token, BigDecimal price, long tokens, BigDecimal usd) {
    private static final Comparator<Line> ORDER =
        comparing(Line::purpose, Purpose.ORDER)
            .thenComparing(Line::token)
            .thenComparing(Line::price);

    private Line plus(Line other) {
      return new Line(purpose, token, price, tokens + other.tokens, usd.add(other.usd));
    }
  }

  /** Calls whose usage was never reported, with the most that they can have cost. */
  public record Estimate(Purpose purpose, long calls, BigDecimal usd) {
    private Estimate plus(Estimate other) {
      return new Estimate(purpose, calls + other.calls, usd.add(other.usd));
    }
  }

  public static BoardStatement read(Tx tx, YearMonth month) {
    return of(month, Usage.around(tx, month, BillingZone.PACIFIC));
  }

  static BoardStatement of(YearMonth month, List<Usage> around) {
    Map<Line, Line> lines = new TreeMap<>(Line.ORDER);
    Map<Purpose, Estimate> estimates = new TreeMap<>(Purpose.ORDER);
    Money spent = Money.ZERO;
    for (Usage usage : around.stream().filter(Usage::inMonth).toList()) {
      var purpose = new Purpose(usage.model(), usage.location(), usage.kind());
      spent = spent.plus(usage.charged());
      if (usage.estimated()) {
        estimates.merge(purpose, new Estimate(purpose, usage.calls(), usage.usd()), Estimate::plus);
      }
      for (Usage.Tokens tokens : usage.tokens()) {
        var line = new Line(purpose, tokens.kind(), tokens.price(), tokens.count(), tokens.usd());
        lines.merge(line, line, Line::plus);
      }
    }
    return new BoardStatement(
        month, List.copyOf(lines.values()), List.copyOf(estimates.values()), spent);
  }

  public long tokens() {
    return lines.stream().mapToLong(Line::tokens).sum();
  }

  /** Without the estimates. */
  public BigDecimal usd() {
    return lines.stream().map(Line::usd).reduce(BigDecimal.ZERO, BigDecimal::add);
  }

  public long estimatedCalls() {
    return estimates.stream().mapToLong(Estimate::calls).sum();
  }

  public BigDecimal estimatedUsd() {
    return estimates.stream().map(Estimate::usd).reduce(BigDecimal.ZERO, BigDecimal::add);
  }

  /** The fewest decimals that show every line's dollars exactly, and at least the cents. */
  public int decimals() {
    return lines.stream().mapToInt(l -> l.usd().stripTrailingZeros().scale()).reduce(2, Math::max);
  }
}
