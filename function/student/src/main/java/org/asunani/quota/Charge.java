package org.asunani.quota;

import org.asunani.model.Ending;
import org.asunani.model.Usage;
import org.jspecify.annotations.Nullable;

/** What a hold is to be settled for. */
public record Charge(Basis basis, @Nullable Usage usage) {
  public static final Charge NOTHING = new Charge(Basis.RELEASED, null);
  public static final Charge THE_HOLD = new Charge(Basis.ESTIMATED, null);

  /** The ledger's {@code outcome}. */
  public enum Basis {
    CHARGED,
    ESTIMATED,
    RELEASED
  }

  public static Charge after(Ending ending) {
    if (ending instanceof Ending.Finished finished && finished.usage() != null) {
      return new Charge(Basis.CHARGED, finished.usage());
    }
    return ending instanceof Ending.Rejected ? NOTHING : THE_HOLD;
  }
}
