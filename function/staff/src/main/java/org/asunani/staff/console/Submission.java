package org.asunani.staff.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import com.google.common.primitives.Bytes;
import com.google.common.util.concurrent.Uninterruptibles;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Optional;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.asunani.db.DatabaseException;
import org.asunani.log.Log;
import org.asunani.staff.base.write.Actor;
import org.asunani.staff.base.write.Receipt;
import org.asunani.staff.base.write.StaffDatabase;
import org.asunani.staff.base.write.Write;

/**
 * One sending of a form, which makes its write once however often it arrives. It is known by its
 * sender, its address and all its fields, among them the random token of form/once.jte. So a double
 * tap or a reload is the same submission, and a form that was changed and sent again is a new one.
 */
public final class Submission {
  public static final String TOKEN = "once";

  private static final int TOKEN_BYTES = 16;
  private static final int NONCE_BYTES = 12;
  private static final int TAG_BITS = 128;
  private static final int LOOKS_FOR_OUTCOME = 40;
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(50);
  private static final SecureRandom RANDOM = new SecureRandom();

  /** Where a form led, and what was said there. */
  record Outcome(String location, String words) {}

  private final StaffDatabase database;
  private final HashCode identity;
  private final boolean hasToken;
  private final Receipt receipt;
  private boolean wrote;

  Submission(StaffDatabase database, Actor actor, String address, Form form) {
    this.database = database;
    this.hasToken = form.text(TOKEN).length() >= 2 * TOKEN_BYTES;
    // Without a token, as from a script, no two posts are the same.
    String content = hasToken ? form.digest().toString() : newToken();
    this.identity =
        Hashing.sha256().hashString(String.join("\n", actor.name(), address, content), UTF_8);
    this.receipt = new Receipt(HexFormat.of().formatHex(secret("receipt")));
  }

  public static String newToken() {
    return HexFormat.of().formatHex(random(TOKEN_BYTES));
  }

  /** 32 bytes that a repeat gets again, and that nothing stored gives away. */
  byte[] secret(String purpose) {
    return Hashing.hmacSha256(identity.asBytes()).hashString(purpose, UTF_8).asBytes();
  }

  /**
   * The first write claims the receipt, and throws {@link Receipt.Taken} if it is too late. Only it
   * counts against the sender's rate, since one form may make a write for each school.
   */
  <T> T write(Actor actor, Write<T> write) {
    Actor writer =
        wrote ? new Actor(actor.name(), actor.grants(), /* rateLimited= */ false) : actor;
    T result = database.write(writer, write, hasToken && !wrote ? receipt : null);
    wrote = true;
    return result;
  }

  /** Whether another request has made this form's write. */
  boolean isRepeat() {
    return hasToken && !wrote && database.readAcrossSchools(receipt::isClaimed);
  }

  /** Encrypted, since it may name a notice that is later erased. */
  void keep(Outcome outcome) {
    if (!hasToken || !wrote) {
      return;
    }
    byte[] nonce = random(NONCE_BYTES);
    byte[] plain = (outcome.location() + "\n" + outcome.words()).getBytes(UTF_8);
    String sealed =
        Base64.getEncoder()
            .encodeToString(Bytes.concat(nonce, crypt(Cipher.ENCRYPT_MODE, nonce, plain)));
    try {
      database.maintain(tx -> receipt.keepOutcome(tx, sealed));
    } catch (DatabaseException e) {
      // The write stands, so its sender must not be told of a failure.
      Log.error("console_database_failed").withStackTrace(e).write();
    }
  }

  /** It is kept just after the write commits. Empty if that request died in between. */
  Optional<Outcome> firstOutcome() {
    for (int look = 0; look < LOOKS_FOR_OUTCOME; look++) {
      Optional<String> sealed = database.readAcrossSchools(receipt::outcome);
      if (sealed.isPresent()) {
        return sealed.map(this::opened);
      }
      Uninterruptibles.sleepUninterruptibly(BETWEEN_LOOKS);
    }
    return Optional.empty();
  }

  private Outcome opened(String sealed) {
    byte[] all = Base64.getDecoder().decode(sealed);
    byte[] plain =
        crypt(
            Cipher.DECRYPT_MODE,
            Arrays.copyOf(all, NONCE_BYTES),
            Arrays.copyOfRange(all, NONCE_BYTES, all.length));
    String[] parts = new String(plain, UTF_8).split("\n", 2);
    return new Outcome(parts[0], parts[1]);
  }

  private byte[] crypt(int mode, byte[] nonce, byte[] input) {
    try {
      Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
      cipher.init(
          mode, new SecretKeySpec(secret("outcome"), "AES"), new GCMParameterSpec(TAG_BITS, nonce));
      return cipher.doFinal(input);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  private static byte[] random(int length) {
    byte[] bytes = new byte[length];
    RANDOM.nextBytes(bytes);
    return bytes;
  }
}
