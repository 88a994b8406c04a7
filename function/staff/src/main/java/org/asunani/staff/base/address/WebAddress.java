package org.asunani.staff.base.address;

import com.google.common.base.CharMatcher;
import java.util.Optional;
import java.util.regex.Pattern;
import org.asunani.config.Env;
import org.asunani.config.Setting;

/** Reads a setting that holds the address of one of the two functions. */
public final class WebAddress {
  private static final Pattern FORM = Pattern.compile("https?://[\\w.:\\[\\]-]+(/[\\w./~-]*)?");

  private WebAddress() {}

  /** Without any final slash. */
  public static Optional<String> from(Env env, Setting setting) {
    Optional<String> address = env.optional(setting);
    if (address.isPresent() && !FORM.matcher(address.get()).matches()) {
      throw env.invalid(setting, "an address such as https://asunani.example.org");
    }
    return address.map(CharMatcher.is('/')::trimTrailingFrom);
  }
}
