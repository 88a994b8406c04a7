package org.asunani.staff.teaching.board;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.List;
import java.util.UUID;
import org.asunani.db.Tx;
import org.asunani.staff.shared.input.Refusal;
import org.asunani.staff.shared.write.Write;
import org.asunani.staff.teaching.source.Version;
import org.asunani.staff.teaching.subscription.Reading;
import org.jspecify.annotations.Nullable;

/**
 * An admin's changes to a publication. Each {@code shown} is the {@link Publication#fingerprint}
 * that a form showed; a command has none.
 */
public final class Publications {
  private Publications() {}

  /** The first version of a notice or a file, or its next. */
  public static Write<Integer> publish(
      Publication publication, Reading reading, @Nullable String shown) {
    return publication.write(
        "board.published",
        change -> {
          Tx tx = change.tx();
          if (shown != null) {
            asShown(tx, publication, shown);
          }
          change.audit(publication.name());
          return publication.saved(tx).take(tx, change.now(), reading);
        });
  }

  static Write<Publication> send(
      Publication publication, @Nullable List<String> schools, String shown) {
    return publication.write(
        "board.schools_changed",
        change -> {
          change.audit(publication.name());
          return asShown(change.tx(), publication, shown).sentTo(schools).update(change.tx());
        });
  }

  public static Write<Publication> undo(Publication publication, @Nullable String shown) {
    return publication.write(
        "board.undone",
        change -> {
          Publication locked = asShown(change.tx(), publication, shown);
          if (!locked.canUndo(change.tx())) {
            throw Refusal.of(
                Refusal.Code.CONFLICT, "source.nothing_to_undo", locked.name(), Version.MAX_UNDOS);
          }
          change.audit(locked.name());
          return locked.at(locked.version() - 1).update(change.tx());
        });
  }

  public static Write<Integer> remove(Publication publication, @Nullable String shown) {
    return publication.write(
        "board.removed",
        change -> {
          Tx tx = change.tx();
          UUID id = asShown(tx, publication, shown).id();
          change.audit(publication.name());
          tx.update("DELETE FROM feed WHERE id = ?", id);
          tx.update("DELETE FROM publication_version WHERE publication_id = ?", id);
          return tx.update("DELETE FROM publication WHERE id = ?", id);
        });
  }

  @CanIgnoreReturnValue
  private static Publication asShown(Tx tx, Publication publication, @Nullable String shown) {
    return publication
        .locked(tx)
        .filter(locked -> shown == null || shown.equals(locked.fingerprint()))
        .orElseThrow(() -> Refusal.of(Refusal.Code.CONFLICT, "source.changed_meanwhile"));
  }
}
