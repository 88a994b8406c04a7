package org.asunani.staff.base.mail;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.write.Role;
import org.jspecify.annotations.Nullable;

/**
 * What one holder of a role has been mailed about one school, or with none about the board, and so
 * what is still due to them.
 */
public record Mailbox(
    @Nullable SchoolId school,
    Role role,
    String email,
    Set<String> mailed,
    @Nullable Instant remindedAt,
    @Nullable Instant claimedUntil) {
  /** Longer than all of {@link Smtp}'s timeouts for one mail together. */
  private static final Duration CLAIM = Duration.ofMinutes(5);

  private static final Duration BETWEEN_REMINDERS = Duration.ofMinutes(15);
  private static final String OF_ROLE =
      " WHERE coalesce(school_id, '') = coalesce(?, '') AND role = ?";
  private static final String THIS = OF_ROLE + " AND email = ?";

  /** One for each holder. It forgets those who have lost the role, and news that has passed. */
  public static List<Mailbox> open(
      Tx tx, @Nullable SchoolId school, Role role, List<String> holders, List<News> news) {
    String[] emails = holders.toArray(String[]::new);
    String[] keys = keys(news);
    tx.enqueue("DELETE FROM mailbox" + OF_ROLE + " AND email <> ALL (?)", school, role, emails);
    tx.enqueue(
        "UPDATE mailbox SET told = ARRAY(SELECT unnest(told) INTERSECT SELECT unnest(?::text[]))"
            + OF_ROLE
            + " AND NOT told <@ ?::text[]",
        keys,
        school,
        role,
        keys);
    return tx.list(
        """
        SELECT email, coalesce(told, '{}') AS mailed, reminded_at, claimed_until
        FROM unnest(?::text[]) AS holder (email)
        LEFT JOIN (SELECT * FROM mailbox %s) known USING (email)
        """
            .formatted(OF_ROLE),
        row ->
            row.with("school", school)
                .with("role", role)
                .with("mailed", Set.copyOf(row.texts("mailed")))
                .as(Mailbox.class),
        emails,
        school,
        role);
  }

  /**
   * What to mail now. News goes at once; mere repeats wait if a reminder went a short while ago.
   */
  public List<News> due(List<News> news, Instant now) {
    boolean claimed = claimedUntil != null && claimedUntil.isAfter(now);
    boolean justReminded = remindedAt != null && remindedAt.plus(BETWEEN_REMINDERS).isAfter(now);
    return claimed || (justReminded && hasHadAll(news))
        ? List.of()
        : news.stream()
            .filter(each -> !each.isDormant() && !mailed.contains(each.versionedKey()))
            .toList();
  }

  public boolean hasHad(String key) {
    return mailed.contains(key);
  }

  @CanIgnoreReturnValue
  public int claim(Tx tx, Instant now) {
    return tx.update(
        """
        INSERT INTO mailbox (school_id, role, email, claimed_until) VALUES (?, ?, ?, ?)
        ON CONFLICT (school_id, role, email) DO UPDATE SET claimed_until = excluded.claimed_until
        """,
        school,
        role,
        email,
        now.plus(CLAIM));
  }

  /** {@code news} is all that held when the mail was written. */
  public int sent(Tx tx, List<News> news, Instant now) {
    return tx.update(
        "UPDATE mailbox SET told = ?, reminded_at = ?, claimed_until = NULL, refused_at = NULL"
            + THIS,
        keys(news.stream().filter(each -> !each.isDormant() || hasHad(each.key())).toList()),
        hasHadAll(news) ? now : remindedAt,
        school,
        role,
        email);
  }

  public int refused(Tx tx, Instant now) {
    return tx.update(
        "UPDATE mailbox SET claimed_until = NULL, refused_at = ?" + THIS, now, school, role, email);
  }

  public int release(Tx tx) {
    return tx.update("UPDATE mailbox SET claimed_until = NULL" + THIS, school, role, email);
  }

  private boolean hasHadAll(List<News> news) {
    return news.stream().allMatch(each -> each.isDormant() || hasHad(each.key()));
  }

  private static String[] keys(List<News> news) {
    return news.stream()
        .flatMap(each -> Stream.of(each.key(), each.versionedKey()))
        .toArray(String[]::new);
  }
}
