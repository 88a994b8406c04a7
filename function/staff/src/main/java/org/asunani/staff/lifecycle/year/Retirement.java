package org.asunani.staff.lifecycle.year;

import static java.util.Comparator.comparing;

import com.google.common.base.Joiner;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import org.asunani.db.Tx;
import org.asunani.link.LiveLink;
import org.asunani.school.SchoolId;
import org.asunani.staff.notice.NoticeStore;
import org.asunani.staff.notice.Notices;
import org.asunani.staff.notice.StoredNotice;
import org.asunani.staff.notice.source.Feed;
import org.asunani.staff.notice.source.Source;
import org.asunani.staff.school.Audience;

/**
 * The links, notices, subscriptions, timetables and closures that end with a class or with a school
 * year. To apply it, find it in the same transaction and behind the school's lock.
 */
public final class Retirement {
  /** A source with an address. */
  public record Subscription(UUID id, String name, boolean ends) {}

  private final NoticeStore store;
  private final List<StoredNotice> notices;
  private final List<Subscription> subscriptions;
  private final Rows links;
  private final Rows weeks;
  private final Rows changes;
  private final Rows closures;

  /** Each condition takes the one parameter. {@code written} is for notices and timetables. */
  private Retirement(
      NoticeStore store,
      String written,
      String links,
      String closures,
      Object parameter,
      Predicate<Audience> goes) {
    Tx tx = store.tx();
    SchoolId school = store.school().id();
    this.store = store;
    this.notices = store.load("NOT retired AND " + written, parameter);
    this.subscriptions = subscriptions(store, goes);
    this.links =
        Rows.of(
            tx, school, "class_link", LiveLink.NOT_ENDED + " AND " + links, store.now(), parameter);
    this.weeks = Rows.of(tx, school, "timetable_day", written, parameter);
    this.changes = Rows.of(tx, school, "timetable_change", written, parameter);
    this.closures = Rows.of(tx, school, "closure", closures, parameter);
  }

  /** With the links that were printed ahead too. */
  public static Retirement ofClass(NoticeStore store, String name) {
    String its = "class_name = ?";
    return new Retirement(store, its, its, its, name, it -> name.equals(it.className()));
  }

  /** Of every class and year group in the years before the one that begins on this day. */
  public static Retirement before(NoticeStore store, LocalDate firstDay) {
    String links = "(preview OR school_year IS DISTINCT FROM ?)";
    String closures = "coalesce(class_name, year_group) IS NOT NULL AND last_day < ?";
    return new Retirement(
        store, "school_year < ?", links, closures, firstDay, it -> !it.isEveryone());
  }

  /** Those that students have. Previews end too. */
  public Rows links() {
    return links.and("NOT preview");
  }

  /** The classes whose usual weeks end. */
  public List<String> weeks() {
    return weeks.distinct("class_name");
  }

  public Rows changes() {
    return changes;
  }

  /** The keys of those that end and that students still had, or had yet to get. */
  public List<String> liveNotices() {
    return Notices.endingWith(store, notices)
        .filter(it -> it.stands() && !it.notice().hasEnded(store.today()))
        .map(StoredNotice::key)
        .toList();
  }

  /** The same, as a check page names them: whom each is for, its day and its title. */
  public List<String> liveTitles() {
    return liveNotices().stream()
        .map(key -> store.get(key).wording())
        .map(
            it ->
                Joiner.on(" ")
                    .skipNulls()
                    .join(it.className(), it.yearGroup(), it.firstDay(), it.title()))
        .sorted()
        .toList();
  }

  /** All of the school's own, by name. */
  public List<Subscription> subscriptions() {
    return subscriptions;
  }

  public List<String> endingSubscriptions() {
    return subscriptions.stream().filter(Subscription::ends).map(Subscription::name).toList();
  }

  /** Each in a line. */
  public List<String> endingClosures() {
    return closures
        .and("NOT lapsed")
        .list("concat_ws(' ', class_name, year_group, first_day, reason)");
  }

  public void apply() {
    Tx tx = store.tx();
    links.set("revoked_at", store.now());
    List.of(closures, weeks, changes).forEach(Rows::delete);
    Notices.retire(store, notices);
    // The source stays, for its notices that stay. A reading in flight finds no feed, and is
    // dropped.
    tx.batch(
        "DELETE FROM feed WHERE id = ?",
        subscriptions.stream().filter(Subscription::ends).toList(),
        ending -> new Object[] {ending.id()});
  }

  /**
   * One ends if it was added for an audience that goes, or if all that it says is for such. One
   * that also speaks to others stays.
   */
  private static List<Subscription> subscriptions(NoticeStore store, Predicate<Audience> goes) {
    Set<UUID> feeds = Feed.lastTried(store.tx()).keySet();
    List<Subscription> all = new ArrayList<>();
    for (Source source : Source.ownedBy(store.tx(), store.school().id())) {
      if (feeds.contains(source.id())) {
        List<Audience> spokenTo =
            store.load("listed AND source_id = ?", source.id()).stream()
                .map(it -> Audience.of(it.said()))
                .toList();
        boolean ends =
            store.audiences().named(source.choices().audience()).filter(goes).isPresent()
                || (!spokenTo.isEmpty() && spokenTo.stream().allMatch(goes));
        all.add(new Subscription(source.id(), source.name(), ends));
      }
    }
    return all.stream().sorted(comparing(Subscription::name)).toList();
  }
}
