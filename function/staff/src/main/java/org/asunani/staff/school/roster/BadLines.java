package org.asunani.staff.school.roster;

import static java.util.Comparator.comparing;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.text.Message;
import org.jspecify.annotations.Nullable;

/** Gathers what is wrong with a roster's lines, so that one round mends the whole file. */
final class BadLines {
  private record Fault(RosterLine line, Message message) {}

  private final List<Fault> faults = new ArrayList<>();

  BadLines copy() {
    var copy = new BadLines();
    copy.faults.addAll(faults);
    return copy;
  }

  void add(RosterLine line, String messageKey, Object... arguments) {
    faults.add(new Fault(line, Message.of(messageKey, arguments)));
  }

  /** Reads something of a line, and gives null where the line says nothing of it. */
  interface Reading<T> {
    @Nullable T get();
  }

  /** Empty, too, if the reading is refused, which is noted as a fault of that line. */
  <T> Optional<T> read(RosterLine line, Reading<T> reading) {
    try {
      return Optional.ofNullable(reading.get());
    } catch (Refusal refusal) {
      note(line, refusal);
      return Optional.empty();
    }
  }

  void check(RosterLine line, Runnable check) {
    try {
      check.run();
    } catch (Refusal refusal) {
      note(line, refusal);
    }
  }

  private void note(RosterLine line, Refusal refusal) {
    refusal.problems().forEach(problem -> faults.add(new Fault(line, problem.message())));
  }

  void requireNone() {
    if (!faults.isEmpty()) {
      throw new Refusal(
          Refusal.Code.INVALID,
          faults.stream()
              .sorted(
                  comparing((Fault fault) -> fault.line().part())
                      .thenComparing(fault -> fault.line().number()))
              .map(fault -> Message.of("roster.at", fault.line().place(), fault.message()))
              .distinct()
              .map(message -> new Refusal.Problem(null, message))
              .toList());
    }
  }
}
