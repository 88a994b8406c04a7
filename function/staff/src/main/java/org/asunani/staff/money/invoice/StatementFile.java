package org.asunani.staff.money.invoice;

import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.base.text.Words;
import org.asunani.staff.files.table.Csv;
import org.asunani.staff.money.invoice.BoardStatement.Estimate;
import org.asunani.staff.money.invoice.BoardStatement.Line;
import org.asunani.staff.money.invoice.BoardStatement.Purpose;

/** A board statement as CSV. Estimates have columns of their own, so no sum mixes them in. */
public final class StatementFile {
  private static final List<String> COLUMNS =
      List.of(
          "month",
          "model",
          "location",
          "kind",
          "token",
          "usd_per_million",
          "tokens",
          "usd",
          "estimated_calls",
          "estimated_usd");

  private StatementFile() {}

  static String forExcel(BoardStatement statement, Words words) {
    return write(statement, Csv.forExcel(), (name, label) -> words.of(label));
  }

  /** With names that no translation changes. */
  public static String forScripts(BoardStatement statement) {
    return write(statement, Csv.forScripts(), (name, label) -> name);
  }

  private static String write(
      BoardStatement statement, Csv csv, BiFunction<String, Message, String> word) {
    Function<Purpose, Stream<Object>> purposeCells =
        it ->
            Stream.of(
                statement.month(), it.model(), it.location(), word.apply(it.kind(), it.label()));
    csv.row(COLUMNS.stream().map(name -> word.apply(name, Message.of("invoice." + name))));
    for (Line line : statement.lines()) {
      String token = word.apply(line.token().name().toLowerCase(Locale.ROOT), line.token().label());
      csv.row(
          purposeCells.apply(line.purpose()),
          token,
          line.price(),
          line.tokens(),
          line.usd(),
          "",
          "");
    }
    for (Estimate each : statement.estimates()) {
      String token = word.apply("estimated", Message.of("spend.estimated"));
      csv.row(purposeCells.apply(each.purpose()), token, "", "", "", each.calls(), each.usd());
    }
    csv.row(
        statement.month(),
        word.apply("total", Message.of("invoice.total")),
        "",
        "",
        "",
        "",
        statement.tokens(),
        statement.usd(),
        statement.estimatedCalls(),
        statement.estimatedUsd());
    return csv.toString();
  }
}
