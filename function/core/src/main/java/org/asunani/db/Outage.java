package org.asunani.db;

import com.google.common.base.Throwables;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells a database that is out of reach, which may pass, from a set-up that is wrong. */
public final class Outage {
  /** The driver gave up, or the server is starting, stopping or full. */
  private static final Set<String> STATES = Set.of("08001", "57P01", "57P02", "57P03", "53300");

  /** Cloud SQL's connector reports a missing permission or instance as an I/O error. */
  private static final Pattern REFUSED_BY_GOOGLE = Pattern.compile("\\b40[134] [A-Z]");

  private Outage() {}

  /** Whether this failure to open a pool was caused by one. */
  public static boolean caused(Throwable failure) {
    List<Throwable> causes = Throwables.getCausalChain(failure);
    return causes.stream().anyMatch(Outage::isSilence)
        && causes.stream().noneMatch(Outage::isRefusal);
  }

  private static boolean isSilence(Throwable cause) {
    return cause instanceof IOException
        || (cause instanceof SQLException sql
            && STATES.contains(String.valueOf(sql.getSQLState())));
  }

  private static boolean isRefusal(Throwable cause) {
    return cause instanceof GeneralSecurityException
        || cause instanceof FileNotFoundException
        || REFUSED_BY_GOOGLE.matcher(String.valueOf(cause.getMessage())).find();
  }
}
