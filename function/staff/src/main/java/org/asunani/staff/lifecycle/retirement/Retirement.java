package org.asunani.staff.lifecycle.retirement;

import static java.util.Comparator.comparing;

import com.google.common.base.Joiner;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.asunani.db.Tx;
import org.asunani.notice.Notice;
import org.asunani.school.SchoolId;
import org.asunani.staff.calendar.closure.Closures;
import org.asunani.staff.calendar.closure.NoticeChange;
import org.asunani.staff.calendar.timetable.Timetables;
import org.asunani.staff.link.Links;
import org.asunani.staff.notice.NoticeStore;
import org.asunani.staff.notice.Notices;
import org.asunani.staff.notice.source.Feed;
import org.asunani.staff.notice.source.Source;
import org.asunani.staff.school.Audience;
import org.asunani.staff.school.RetirementScope;
import org.asunani.staff.school.RetirementScope.Ending;

/**
 * The links, notices, subscriptions, timetables and closures that end with a class or with a school
 * year. Finding them writes nothing. To apply it, find it in the same transaction and behind the
 * school's lock.
 *
 * @param subscriptions all of the school's own, by name
 * @param liveNotices those that end and that students still had, or had yet to get
 */
public record Retirement(
    NoticeStore store,
    List<Subscription> subscriptions,
    List<Notice> liveNotices,
    Ending links,
    Ending weeks,
    Ending changes,
    Ending saves,
    Ending closures) {
  /** A source with an address. */
  public record Subscription(UUID id, String name, boolean ends) {}

  public static Retirement of(Tx tx, SchoolId school, RetirementScope scope, Instant now) {
    var store = new NoticeStore(tx, school, now);
    List<Subscription> subscriptions =
        Source.withFeed(tx, school, true).stream()
            .map(it -> new Subscription(it.id(), it.name(), ends(it, store, scope)))
            .sorted(comparing(Subscription::name))
            .toList();
    Notices.retire(store, scope);
    return new Retirement(
        store,
        subscriptions,
        store.changes().stream()
            .filter(it -> it.wasActive() && !it.isActive() && !it.before().hasEnded(store.today()))
            .map(NoticeChange::before)
            .toList(),
        Links.ending(tx, school, scope, now),
        Timetables.endingWeeks(tx, school, scope),
        Timetables.endingChanges(tx, school, scope),
        Timetables.endingSaves(tx, school, scope),
        Closures.ending(tx, school, scope));
  }

  public List<String> liveKeys() {
    return liveNotices.stream().map(Notice::key).toList();
  }

  /** As a check page names them: whom each is for, its day and its title. */
  public List<String> liveTitles() {
    return liveNotices.stream()
        .map(
            it ->
                Joiner.on(" ")
                    .skipNulls()
                    .join(it.className(), it.yearGroup(), it.firstDay(), it.title()))
        .sorted()
        .toList();
  }

  public List<String> endingSubscriptions() {
    return subscriptions.stream().filter(Subscription::ends).map(Subscription::name).toList();
  }

  public void apply() {
    List.of(links, closures, weeks, changes, saves).forEach(rows -> rows.end().run());
    store.save();
    // The source stays, for its notices that stay.
    subscriptions.stream()
        .filter(Subscription::ends)
        .forEach(it -> Feed.delete(store.tx(), it.id()));
  }

  /**
   * A subscription ends if it was added for an audience that goes, or if all its rows are for such.
   */
  private static boolean ends(Source source, NoticeStore store, RetirementScope scope) {
    List<Audience> ofRows =
        store.loadSource(source.id()).stream()
            .filter(it -> it.isListedBy(source.id()))
            .map(it -> Audience.of(it.sourceText()))
            .toList();
    return store.audiences().named(source.choices().audience()).filter(scope::includes).isPresent()
        || (!ofRows.isEmpty() && ofRows.stream().allMatch(scope::includes));
  }
}
