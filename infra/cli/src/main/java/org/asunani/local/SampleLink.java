package org.asunani.local;

import java.util.Optional;
import org.asunani.link.LinkCode;
import org.asunani.link.LiveLink;
import org.asunani.staff.shared.write.Actor;
import org.asunani.staff.shared.write.StaffDatabase;
import org.asunani.staff.teaching.link.Links;

/**
 * The link that {@code asunani local} prints: the same one on every run, for as long as it lives.
 */
final class SampleLink {
  private SampleLink() {}

  static LinkCode of(StaffDatabase database, DataFolder folder) {
    Optional<LinkCode> kept =
        folder.recall("link").flatMap(LinkCode::parse).filter(code -> isLive(database, code));
    if (kept.isPresent()) {
      return kept.get();
    }
    LinkCode code = database.write(Actor.command(), Links.create(SampleSchool.ID, "1-A")).code();
    folder.keep("link", code.printed());
    return code;
  }

  private static boolean isLive(StaffDatabase database, LinkCode code) {
    return database.read(
        SampleSchool.ID,
        tx ->
            tx.find(
                    "SELECT FROM class_link WHERE code_hash = ? AND " + LiveLink.SQL,
                    row -> true,
                    code.hash().toString(),
                    database.now())
                .isPresent());
  }
}
