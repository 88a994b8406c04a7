package org.asunani.staff.teaching.subscription;

import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;
import org.asunani.staff.shared.school.School;
import org.asunani.staff.shared.write.Change;
import org.asunani.staff.shared.write.Write;
import org.asunani.staff.teaching.importing.ImportChoices;
import org.asunani.staff.teaching.source.Wording;
import org.jspecify.annotations.Nullable;

/** What takes a feed's versions: a school's source, or a publication of the board. */
public interface Follower {
  UUID id();

  String name();

  /** Null for the board's. */
  @Nullable SchoolId owner();

  ImportChoices choices();

  /** Rises with every version and every undo. */
  int revision();

  /** The school by whose time zone and rules for personal details its feed is read. */
  School reader(Tx tx);

  /** Its current version. */
  Reading current(Tx tx);

  /** Spells a file's classes and year groups as {@link #current} would. */
  default UnaryOperator<Wording> spelling(Tx tx) {
    return UnaryOperator.identity();
  }

  /** Waits for its other writers, and gives it as it then stands. Empty once it is removed. */
  Optional<? extends Follower> locked(Tx tx);

  /** Locks it and stores its choices. If it is new, its name must be free. */
  Follower saved(Tx tx);

  /** Makes this its next version, or refuses and writes nothing. Returns its revision then. */
  int take(Tx tx, Instant now, Reading reading);

  /** A write by someone who may change it. */
  <T> Write<T> write(String action, Function<Change, T> work);
}
