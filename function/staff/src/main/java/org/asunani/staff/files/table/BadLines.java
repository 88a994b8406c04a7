package org.asunani.staff.files.table;

import static java.util.Comparator.comparing;

import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.input.Refusal.Problem;
import org.asunani.staff.base.text.Message;
import org.jspecify.annotations.Nullable;

/** Collects what is wrong with a file, so that the person can fix it all before the next try. */
public final class BadLines {
  /** A line whose faults are listed in the file's order, whenever they are found. */
  public interface Location {
    /** The file within an archive, or else empty. */
    String part();

    int number();

    Message place();
  }

  /** Gives null where the line has no such value. */
  public interface Parser<T> {
    @Nullable T parse();
  }

  private record Fault(String part, int line, Problem problem) {}

  private final Set<Fault> faults = new LinkedHashSet<>();
  private final int max;

  private BadLines(int max) {
    this.max = max;
  }

  /** Refuses as soon as it has twenty faults. */
  public static BadLines firstTwenty() {
    return new BadLines(20);
  }

  public static BadLines all() {
    return new BadLines(Integer.MAX_VALUE);
  }

  public void addAll(BadLines other) {
    faults.addAll(other.faults);
  }

  /** For a step whose refusal names its own line or cell. */
  public void check(Runnable step) {
    collect(step, problem -> new Fault("", 0, problem));
  }

  /** Puts "Row 3: " before the step's refusal. */
  public void checkRow(int number, Runnable step) {
    collect(
        step,
        problem ->
            new Fault(
                "", 0, new Problem("file", Message.of("limit.in_row", number, problem.message()))));
  }

  /** Puts the line's place before the step's refusal. */
  public void check(Location line, Runnable step) {
    collect(step, problem -> at(line, problem.message()));
  }

  /** Empty if the parser gives null or refuses. */
  public <T> Optional<T> read(Location line, Parser<T> parser) {
    try {
      return Optional.ofNullable(parser.parse());
    } catch (Refusal refusal) {
      refusal.problems().forEach(problem -> faults.add(at(line, problem.message())));
      return Optional.empty();
    }
  }

  public void add(Location line, String messageKey, Object... arguments) {
    faults.add(at(line, Message.of(messageKey, arguments)));
  }

  public void requireNone() {
    if (!faults.isEmpty()) {
      var inOrder = faults.stream().sorted(comparing(Fault::part).thenComparing(Fault::line));
      throw new Refusal(Refusal.Code.INVALID, inOrder.limit(max).map(Fault::problem).toList());
    }
  }

  private void collect(Runnable step, Function<Problem, Fault> located) {
    try {
      step.run();
    } catch (Refusal refusal) {
      refusal.problems().stream().map(located).forEach(faults::add);
    }
    if (faults.size() >= max) {
      requireNone();
    }
  }

  private static Fault at(Location line, Message fault) {
    var problem = new Problem(null, Message.of("roster.at", line.place(), fault));
    return new Fault(line.part(), line.number(), problem);
  }
}
