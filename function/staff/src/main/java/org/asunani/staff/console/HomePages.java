package org.asunani.staff.console;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.text.StaffLanguage;
import org.asunani.staff.base.write.Role;

/** The way in, and the choice of language. */
public final class HomePages {
  private static final Pattern OWN_ADDRESS = Pattern.compile("/(?![/\\\\])[!-~]*");

  private HomePages() {}

  public static List<Route> routes() {
    return List.of(
        Route.forAllStaff("/", HomePages::home),
        Route.forAllStaff("/language", HomePages::language));
  }

  /** Someone with only one place of work goes straight to it. */
  private static PageResponse home(Visit v) {
    Map<School, List<Menu.Item>> schools = new LinkedHashMap<>();
    for (School school : v.readAcrossSchools(School::all)) {
      List<Menu.Item> items = Menu.of(v.site(), v.actor(), school.id());
      if (!items.isEmpty()) {
        schools.put(school, items);
      }
    }
    boolean boardRole = v.actor().holds(Role.ADMIN) || v.actor().holds(Role.FINANCE);
    List<List<Menu.Item>> places = new ArrayList<>(schools.values());
    List<Menu.Item> board = boardRole ? Menu.of(v.site(), v.actor(), null) : List.of();
    if (!board.isEmpty()) {
      places.add(board);
    }
    if (places.size() == 1) {
      return PageResponse.redirect(places.get(0).get(0).href());
    }
    var statuses = v.readAcrossSchools(tx -> v.statuses(tx, List.copyOf(schools.keySet())));
    return v.page("home.jte", Map.of("board", board, "schools", schools, "statuses", statuses));
  }

  private static PageResponse language(Visit v) {
    StaffLanguage language =
        v.query().text("to").equals("ja") ? StaffLanguage.JA : StaffLanguage.EN;
    String back = v.query().text("back");
    return PageResponse.redirect(OWN_ADDRESS.matcher(back).matches() ? back : "/")
        .with("Set-Cookie", Preferences.remember(language));
  }
}
