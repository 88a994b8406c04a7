package org.asunani.staff.teaching.subscription;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.asunani.db.Tx;
import org.asunani.staff.shared.mail.News;

/** What those who look after feeds are mailed. It names the source, and nothing that it holds. */
public final class FeedNews {
  private FeedNews() {}

  /** {@code page} is where they are looked after. */
  public static List<News> of(Tx tx, List<? extends Follower> followers, String page) {
    Set<UUID> troubled =
        Set.copyOf(
            tx.list(
                "SELECT id FROM feed WHERE waiting IS NOT NULL OR problem IS NOT NULL",
                row -> row.uuid("id")));
    List<News> news = new ArrayList<>();
    for (Follower follower : followers) {
      if (!troubled.contains(follower.id())) {
        continue;
      }
      Feed feed = Feed.find(tx, follower.id()).orElse(null);
      Waiting waiting = feed == null || feed.isUndoneIn(follower) ? null : feed.waiting();
      if (feed != null && feed.keepsFailing()) {
        news.add(one(follower, "failing", "subscription.mail_failing", page));
      }
      if (waiting != null && !waiting.going().isEmpty()) {
        news.add(one(follower, "removal", "subscription.mail_removal", page));
      } else if (waiting != null) {
        for (Waiting.Flag flag : waiting.flagged().keySet()) {
          news.add(one(follower, flag.mark(), "subscription.mail_personal", page));
        }
      }
    }
    return news;
  }

  private static News one(Follower follower, String what, String line, String page) {
    return News.once(
        follower.id() + "/" + what,
        "subscription.mail_subject",
        page,
        words -> List.of(words.of(line, follower.name())));
  }
}
