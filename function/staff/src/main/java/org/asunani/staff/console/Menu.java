package org.asunani.staff.console;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.base.write.Actor;
import org.jspecify.annotations.Nullable;

/** The pages that a visitor can go to. */
public final class Menu {
  private Menu() {}

  public record Item(String href, Message label) {}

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
      String key = route.menuKey();
      if (key != null && route.isPerSchool() == (school != null) && route.allows(actor, school)) {
        items.add(
            new Item(route.path().replace(Route.SCHOOL, String.valueOf(school)), Message.of(key)));
      }
    }
    return items;
  }
}
