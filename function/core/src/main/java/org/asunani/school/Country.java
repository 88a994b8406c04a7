package org.asunani.school;

import java.util.Locale;
import java.util.Optional;

/** A school's country, as a two-letter ISO 3166 code. */
public final class Country {
  public static final String DEFAULT = "JP";

  private Country() {}

  /** The code in capitals, or empty if no country has it. */
  public static Optional<String> parse(String code) {
    return Optional.of(code.toUpperCase(Locale.ROOT))
        .filter(Locale.getISOCountries(Locale.IsoCountryCode.PART1_ALPHA2)::contains);
  }
}
