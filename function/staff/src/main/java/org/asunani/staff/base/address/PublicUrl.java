package org.asunani.staff.base.address;

import org.asunani.config.Env;
import org.asunani.config.Setting;
import org.asunani.link.LinkCode;

/** Where students reach the page. It ends with no slash. */
public record PublicUrl(String base) {
  public static PublicUrl from(Env env) {
    return new PublicUrl(
        WebAddress.from(env, Setting.ASUNANI_PUBLIC_URL).orElse("http://localhost:8080"));
  }

  /** The code is in the fragment, which browsers do not send, so no request log has it. */
  public String of(LinkCode code) {
    return base + "/#" + code.printed();
  }
}
