package org.asunani.staff.link;

import com.google.common.collect.Maps;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.asunani.db.Tx;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.base.text.Words;

/** A day on which a link was used more than a class is likely to. It may have got out. */
public record Overuse(Links.Link link, Kind kind, LocalDate day) {
  private static final int DAYS_SHOWN = 7;

  public enum Kind {
    DAY_USED_UP,
    FLOODED
  }

  /** The latest of each kind for each live link, so replacing a link ends its warnings. */
  public static List<Overuse> recent(Tx tx, School school, Instant now) {
    Map<UUID, Links.Link> live = Maps.uniqueIndex(Links.live(tx, school.id(), now), Links.Link::id);
    return tx.list(
        """
        SELECT link, kind, max(day) AS day FROM (
          SELECT school_id, subject AS link, 'day_used_up' AS kind, period AS day FROM alert
          WHERE kind = 'link_day'
          UNION ALL SELECT school_id, link_id::text, 'flooded', day FROM link_flood) overuse
        WHERE school_id = ? AND day >= ? AND link = ANY (?)
        GROUP BY link, kind ORDER BY day DESC, link, kind
        """,
        row ->
            new Overuse(
                Objects.requireNonNull(live.get(UUID.fromString(row.text("link")))),
                row.constant("kind", Kind.class),
                row.date("day")),
        school.id(),
        school.today(now).minusDays(DAYS_SHOWN),
        live.keySet().stream().map(UUID::toString).toArray(String[]::new));
  }

  public String key() {
    return kind + "/" + day + "/" + link.id();
  }

  public String in(Words words) {
    return words.of(Message.naming("sheet.overuse", kind, link.name(), words.day(day)));
  }
}
