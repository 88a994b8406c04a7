package org.asunani.config;

import com.google.common.primitives.Ints;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Typed access to the environment. A bad value is a {@link SetupException} that names it. */
public final class Env {
  private final Map<String, String> values;

  public Env(Map<String, String> values) {
    this.values = Map.copyOf(values);
  }

  public static Env system() {
    return new Env(System.getenv());
  }

  public Env with(Setting setting, Object value) {
    var changed = new HashMap<>(values);
    changed.put(setting.name(), value.toString());
    return new Env(changed);
  }

  public Map<String, String> asMap() {
    return values;
  }

  /** A blank value counts as unset. */
  public Optional<String> optional(Setting setting) {
    return Optional.ofNullable(values.get(setting.name()))
        .map(String::strip)
        .filter(value -> !value.isEmpty());
  }

  public String required(Setting setting, String meaning) {
    return optional(setting)
        .orElseThrow(
            () -> new SetupException(setting + " is not set. It must be " + meaning + "."));
  }

  public int integer(Setting setting, int fallback, int min, int max) {
    Integer value = Ints.tryParse(optional(setting).orElse(Integer.toString(fallback)));
    if (value == null || value < min || value > max) {
      throw invalid(setting, "a whole number from " + min + " to " + max);
    }
    return value;
  }

  public Duration millis(Setting setting, Duration fallback, int minMillis) {
    return Duration.ofMillis(integer(setting, (int) fallback.toMillis(), minMillis, 3_600_000));
  }

  public <E extends Enum<E>> E choice(Setting setting, E fallback) {
    String given = optional(setting).orElse(fallback.name());
    E[] choices = fallback.getDeclaringClass().getEnumConstants();
    return Arrays.stream(choices)
        .filter(choice -> choice.name().equalsIgnoreCase(given))
        .findFirst()
        .orElseThrow(
            () -> invalid(setting, "one of " + Arrays.toString(choices).toLowerCase(Locale.ROOT)));
  }

  /** Quotes the value, so not for settings that can hold a secret. */
  public SetupException invalid(Setting setting, String expected) {
    return new SetupException(
        "%s is \"%s\", but must be %s.".formatted(setting, optional(setting).orElse(""), expected));
  }
}
