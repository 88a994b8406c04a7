package org.asunani.staff.lifecycle.year;

import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.asunani.db.Tx;
import org.asunani.school.SchoolClass;
import org.asunani.school.SchoolId;
import org.asunani.school.SchoolYear;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.base.write.Change;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.base.write.Write;
import org.asunani.staff.lifecycle.retirement.Retirement;
import org.asunani.staff.link.Links;
import org.asunani.staff.question.OpenQuestions;
import org.asunani.staff.question.masking.MaskedNames;
import org.asunani.staff.school.Classes;
import org.asunani.staff.school.RetirementScope;

/**
 * What starting a school's new year would do. Previewing only reads, and {@link #start} does it.
 *
 * @param ending how many of each kind end. They hold no text, so they may go into the audit trail
 * @param classesWithoutLink their students cannot open the page until a teacher prints a sheet
 */
public record NewYear(
    DueYear due, Retirement retirement, List<Message> ending, List<String> classesWithoutLink) {

  /** Enters the school, and refuses if the year that is due has been started. */
  public static NewYear preview(Tx tx, SchoolId school, Instant now) {
    tx.enterSchool(school);
    DueYear due = DueYear.of(tx, school, now);
    if (due.isStarted()) {
      throw Refusal.of(Refusal.Code.CONFLICT, "year.already_started", Message.year(due.year()));
    }
    LocalDate firstDay = due.year().firstDay();
    Instant start = due.year().startsAt(due.school().zone());
    var retirement = Retirement.of(tx, school, RetirementScope.before(firstDay), now);
    List<String> linked = Links.classesInYear(tx, school, firstDay, now);
    return new NewYear(
        due,
        retirement,
        List.of(
            Message.of("year.links", retirement.links().names().size()),
            Message.of("year.notices", retirement.liveNotices().size()),
            Message.of("year.subscriptions", retirement.endingSubscriptions().size()),
            Message.of("year.weeks", retirement.weeks().distinctNames().size()),
            Message.of("year.changes", retirement.changes().names().size()),
            Message.of("year.closures", retirement.closures().names().size()),
            Message.of("year.names", MaskedNames.countWrittenBefore(tx, school, start)),
            Message.of(
                "year.questions", OpenQuestions.countAskedBefore(tx, due.school(), start, now))),
        Classes.of(tx, school).stream()
            .map(SchoolClass::name)
            .filter(name -> !linked.contains(name))
            .toList());
  }

  /** {@code agree} sees it behind the school's lock, and refuses one that is not wanted. */
  public static Write<NewYear> start(SchoolId school, Consumer<NewYear> agree) {
    return Write.inSchool(
        Role.ADMIN,
        school,
        "year.started",
        change -> {
          NewYear newYear = preview(change.tx(), school, change.now());
          agree.accept(newYear);
          newYear.apply(change);
          return newYear;
        });
  }

  public SchoolYear year() {
    return due.year();
  }

  /**
   * What each kind's count stands for, by its key. An admin reads no masked name and no question.
   */
  public Map<String, List<String>> endingByName() {
    return Map.of(
        "year.links", retirement.links().distinctNames(),
        "year.notices", retirement.liveTitles(),
        "year.weeks", retirement.weeks().distinctNames(),
        "year.changes", retirement.changes().distinctNames(),
        "year.closures", retirement.closures().names());
  }

  public List<Retirement.Subscription> subscriptions() {
    return retirement.subscriptions();
  }

  public CarriedOver review(Tx tx, Instant now) {
    return CarriedOver.without(tx, due.school(), now, retirement.liveKeys());
  }

  /** Of what staff can change. Students' questions must not keep a preview from being confirmed. */
  public List<Object> shown() {
    return List.of(
        year(),
        retirement.liveKeys(),
        retirement.endingSubscriptions(),
        ending.subList(0, ending.size() - 1));
  }

  private void apply(Change change) {
    Tx tx = change.tx();
    Instant now = change.now();
    SchoolId school = due.school().id();
    LocalDate firstDay = year().firstDay();
    Instant start = year().startsAt(due.school().zone());
    retirement.apply();
    MaskedNames.deleteWrittenBefore(tx, school, start);
    Links.startEarly(tx, school, firstDay, now);
    School.setStartedYear(tx, school, firstDay);
    change.audit(
        Message.year(year())
            + ": "
            + ending.stream().map(Message::toString).collect(joining("; ")));

    // Last, since questions wait here. An answer that is saved before this is taken off the list
    // here, and one that is saved after it finds its link ended.
    School.lockGate(tx, school);
    OpenQuestions.closeAskedBefore(tx, due.school(), start, now);
  }
}
