package org.asunani.staff.money.price;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.console.Form;
import org.asunani.staff.console.PageResponse;
import org.asunani.staff.console.Route;
import org.asunani.staff.console.Visit;

/** Admin: what each model costs. */
public final class PricePages {
  private static final String PRICES = "/admin/prices";

  private PricePages() {}

  public static List<Route> routes() {
    return List.of(
        Route.get(PRICES, Role.ADMIN, PricePages::list)
            .inMenu("price.prices", Route.Heading.BUDGET),
        Route.post(PRICES, Role.ADMIN, PricePages::set, PricePages::list),
        Route.post(PRICES + "/remove", Role.ADMIN, PricePages::remove, PricePages::list));
  }

  private static PageResponse list(Visit v) {
    return v.readPage(
        "price/list.jte",
        tx -> {
          LocalDate today = LocalDate.ofInstant(v.now(), School.commonZone(tx));
          return Map.of(
              "prices",
              Price.all(tx),
              "inForce",
              v.site().model().flatMap(model -> Price.inForce(tx, model, today)),
              "today",
              today);
        });
  }

  private static PageResponse set(Visit v) {
    Price price = price(v.form(), "");
    List<Price> stored = v.readAcrossSchools(Price::all);
    var doubts = new ArrayList<>(PriceDoubts.about(price, v.site().model(), stored));
    doubts.addAll(PriceDoubts.aboutFigures(price, stored));
    v.writeIfStill(
        price.set().askFirst(v.form().text("sure"), tx -> doubts),
        change -> Price.all(Price.locked(change)));
    return v.site()
        .model()
        .filter(inUse -> !price.isOf(inUse))
        .map(inUse -> v.done(PRICES, "price.saved_unused", inUse))
        .orElseGet(() -> v.done(PRICES, "console.saved"));
  }

  private static PageResponse remove(Visit v) {
    v.write(price(v.form(), "old_").remove());
    return v.done(PRICES, "console.saved");
  }

  private static Price price(Form form, String prefix) {
    UnaryOperator<String> field = name -> form.text(prefix + name);
    return Price.of(
        field.apply("model"),
        field.apply("location"),
        field.apply("from"),
        field.apply("input"),
        field.apply("cached"),
        field.apply("output"));
  }
}
