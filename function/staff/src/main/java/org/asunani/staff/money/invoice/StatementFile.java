package org.asunani.staff.money.invoice;

import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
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
    csv.row(
        COLUMNS.stream().map(name -> word.apply(name, Message.of("invoice." + name))).toArray());
    for (Line line : statement.lines()) {
      String token = word.apply(line.token().name().toLowerCase(Locale.ROOT), line.token().label());
      csv.row(
          cells(
              statement,
              line.purpose(),
              word,
              token,
              line.price(),
              line.tokens(),
              line.usd(),
              "",
              ""));
    }
    for (Estimate estimate : statement.estimates()) {
      String token = word.apply("estimated", Message.of("spend.estimated"));
      csv.row(
          cells(
              statement,
              estimate.purpose(),
              word,
              token,
              "",
              "",
              "",
              estimate.calls(),
              estimate.usd()));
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

  private static Object[] cells(
      BoardStatement statement,
      Purpose purpose,
      BiFunction<String, Message, String> word,
      Object... rest) {
    String kind = word.apply(purpose.kind(), purpose.label());
    return Stream.concat(
            Stream.of(statement.month(), purpose.model(), purpose.location(), kind),
            Stream.of(rest))
        .toArray();
  }
}
