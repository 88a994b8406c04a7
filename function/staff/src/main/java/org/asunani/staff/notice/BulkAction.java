package org.asunani.staff.notice;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import org.asunani.notice.NoticeContent;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.base.write.Write;
import org.asunani.staff.notice.StoredNotice.State;
import org.asunani.staff.notice.translation.UnusedRenderings;
import org.asunani.staff.school.Audience;

/** What a teacher can do to any number of notices in one write. */
public enum BulkAction {
  WITHDRAW("notice.withdrawn"),
  RESTORE("notice.restored"),
  ERASE("notice.erased");

  private final String action;

  BulkAction(String action) {
    this.action = action;
  }

  /**
   * One notice that would be changed.
   *
   * @param chosen false if it only goes along with its correction or its original
   */
  public record Target(String key, int revision, String title, boolean chosen) {
    static Target of(StoredNotice notice, boolean chosen) {
      return new Target(notice.key(), notice.revision(), notice.content().title(), chosen);
    }
  }

  /** The last part of its address, and of its messages' keys. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Those that were not chosen come first. Erasing cannot be undone, so it takes none along. */
  List<Target> targets(NoticeStore store, List<String> keys) {
    store.loadKeys(keys);
    Set<String> chosen = keys.stream().filter(key -> store.find(key).isPresent()).collect(toSet());
    List<StoredNotice> reached =
        switch (this) {
          case WITHDRAW -> new Ties(store).family(chosen);
          case RESTORE -> new Ties(store).returningWith(chosen);
          case ERASE -> chosen.stream().map(store::get).toList();
        };
    return reached.stream()
        .filter(it -> it.state() != State.ERASED && it.isActive() == (this == WITHDRAW))
        .sorted(
            comparing((StoredNotice it) -> chosen.contains(it.key()))
                .thenComparing(it -> requireNonNullElse(it.content().day(), LocalDate.MAX))
                .thenComparing(StoredNotice::key))
        .map(it -> Target.of(it, chosen.contains(it.key())))
        .toList();
  }

  /** {@code choice} gives the keys behind the school's lock, and may refuse. */
  public Write<List<Target>> of(SchoolId school, Function<NoticeStore, List<String>> choice) {
    return Write.inSchool(
        Role.TEACHER,
        school,
        action,
        change -> {
          var store = new NoticeStore(change.tx(), school, change.now());
          List<String> chosen = choice.apply(store);
          List<Target> targets = targets(store, chosen);
          if (targets.stream().noneMatch(Target::chosen)) {
            chosen.stream().findFirst().ifPresent(store::require);
            throw Refusal.of(Refusal.Code.CONFLICT, "notice.nothing_to." + word());
          }
          List<String> keys = targets.stream().map(Target::key).toList();
          apply(store, keys);
          store.save();
          change.audit((keys.size() == 1 ? "" : keys.size() + ": ") + String.join(", ", keys));
          return targets;
        });
  }

  /** To one notice, and those that go with it. */
  void applyTo(NoticeStore store, String key) {
    apply(store, targets(store, List.of(key)).stream().map(Target::key).toList());
  }

  private void apply(NoticeStore store, List<String> keys) {
    switch (this) {
      case WITHDRAW -> keys.forEach(key -> withdraw(store, key, keys));
      case RESTORE -> keys.forEach(key -> store.put(restored(store, store.get(key))));
      case ERASE -> {
        store.erase(keys, /* droppedMayReturn= */ false);
        new UnusedRenderings(store.tx(), store.school().id()).deleteAllNow();
      }
    }
  }

  /** An overtaken text that goes alone must not come back when its original is restored. */
  private static void withdraw(NoticeStore store, String key, List<String> all) {
    StoredNotice notice = store.get(key);
    if (notice.isOvertaken() && !all.contains(notice.original())) {
      new Ties(store).reinstate(notice);
      notice = notice.tied(null);
    }
    store.put(notice.in(State.WITHDRAWN).settled());
  }

  /** One that ended with its year is restored for the class that has its name now. */
  private static StoredNotice restored(NoticeStore store, StoredNotice notice) {
    NoticeContent content = notice.content();
    if (content.className() != null && !store.audiences().has(Audience.of(content))) {
      throw Refusal.of(Refusal.Code.CONFLICT, "school.class_is_retired", content.className());
    }
    LocalDate inForce = store.school().yearInForce(store.now()).firstDay();
    boolean renewed =
        notice.state() == State.RETIRED
            && content.schoolYear() != null
            && content.schoolYear().isBefore(inForce);
    return notice.with(renewed ? content.inYear(inForce) : content).in(State.ACTIVE).settled();
  }
}
