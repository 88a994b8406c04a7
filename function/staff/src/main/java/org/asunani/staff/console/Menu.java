package org.asunani.staff.console;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.base.write.Actor;
import org.asunani.staff.console.Route.Heading;
import org.jspecify.annotations.Nullable;

/** The pages that a visitor can go to. */
public final class Menu {
  private Menu() {}

  public record Item(String href, Message label, Heading heading) {}

  /** The item that a path lies under. */
  static Optional<Item> current(List<Item> items, String path) {
    return items.stream()
        .filter(item -> (path + "/").startsWith(item.href() + "/"))
        .max(Comparator.comparing(item -> item.href().length()));
  }

  /** A school's pages or, with none named, those that concern no one school. */
  public static List<Item> of(Site site, Actor actor, @Nullable SchoolId school) {
    List<Item> items = new ArrayList<>();
    for (Route route : site.routes()) {
      Item item = route.menuItem();
      if (item != null && route.isPerSchool() == (school != null) && route.allows(actor, school)) {
        String href = item.href().replace(Route.SCHOOL, String.valueOf(school));
        items.add(new Item(href, item.label(), item.heading()));
      }
    }
    return items;
  }

  /** A page's menu. Beside a school's pages, the board's all go under one heading, so as to fit. */
  public static List<Item> of(Visit v) {
    List<Item> board = of(v.site(), v.actor(), null);
    List<Item> items = new ArrayList<>();
    if (v.owner() != null) {
      items.addAll(of(v.site(), v.actor(), v.owner()));
    }
    // Staff with no role of the board's have just the audit trail there.
    boolean folded = !items.isEmpty() && board.size() > 1;
    for (Item item : board) {
      items.add(folded ? new Item(item.href(), item.label(), Heading.BOARD) : item);
    }
    return items;
  }

  public static Map<Heading, List<Item>> byHeading(List<Item> items) {
    return items.stream().collect(groupingBy(Item::heading, TreeMap::new, toList()));
  }
}
