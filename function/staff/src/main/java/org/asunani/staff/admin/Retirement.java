package org.asunani.staff.admin;

import static java.util.Comparator.comparing;

import com.google.common.base.Joiner;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import org.asunani.db.Tx;
import org.asunani.staff.notice.NoticeStore;
import org.asunani.staff.notice.Notices;
import org.asunani.staff.notice.StoredNotice;
import org.asunani.staff.notice.source.Feed;
import org.asunani.staff.notice.source.Source;
import org.asunani.staff.school.Audience;

/**
 * The notices, subscriptions and closures that end with a class or with a school year. To apply it,
 * find it in the same transaction and behind the school's lock.
 */
public final class Retirement {
  /** A source with an address. */
  public record Subscription(UUID id, String name, boolean ends) {}

  private final NoticeStore store;
  private final List<StoredNotice> notices;
  private final List<Subscription> subscriptions;
  private final String closures;
  private final Object parameter;

  /** Both conditions, on notices and on closures, take the one parameter. */
  private Retirement(
      NoticeStore store,
      String notices,
      String closures,
      Object parameter,
      Predicate<Audience> goes) {
    this.store = store;
    this.notices = store.load("NOT retired AND " + notices, parameter);
    this.subscriptions = subscriptions(store, goes);
    this.closures = " FROM closure WHERE school_id = ? AND " + closures;
    this.parameter = parameter;
  }

  static Retirement ofClass(NoticeStore store, String name) {
    return new Retirement(
        store, "class_name = ?", "class_name = ?", name, it -> name.equals(it.className()));
  }

  /** Of every class and year group in the years before the one that begins on this day. */
  public static Retirement before(NoticeStore store, LocalDate firstDay) {
    String closures = "coalesce(class_name, year_group) IS NOT NULL AND last_day < ?";
    return new Retirement(store, "school_year < ?", closures, firstDay, it -> !it.isEveryone());
  }

  /** The keys of those that end and that students still had, or had yet to get. */
  public List<String> liveNotices() {
    return notices.stream()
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
    return store
        .tx()
        .list(
            "SELECT concat_ws(' ', class_name, year_group, first_day, reason) AS line"
                + closures
                + " AND NOT lapsed ORDER BY 1",
            row -> row.text("line"),
            store.school().id(),
            parameter);
  }

  public void apply() {
    Tx tx = store.tx();
    tx.update("DELETE" + closures, store.school().id(), parameter);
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
