package org.asunani.staff.notice;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.List;
import org.asunani.notice.NoticeContent;
import org.asunani.staff.base.write.StoredJson;
import org.asunani.staff.notice.source.Review;
import org.asunani.staff.notice.source.SourceRow;
import org.asunani.staff.notice.source.SourceRows;
import org.asunani.staff.notice.source.StoredMessage;
import org.junit.jupiter.api.Test;

/** These are in databases already, and some follow the names of record components. */
class StoredFormsTest {
  private static final NoticeContent TRIP =
      NoticeContent.of("Trip", "Bring lunch")
          .on(LocalDate.parse("2027-01-20"), LocalDate.parse("2027-01-21"))
          .until(LocalDate.parse("2027-01-31"))
          .withAudience("1-A", null, LocalDate.parse("2026-04-01"));
  private static final String TRIP_JSON =
      """
      {"title":"Trip","body":"Bring lunch","className":"1-A","firstDay":"2027-01-20",\
      "lastDay":"2027-01-21","shownUntil":"2027-01-31","schoolYear":"2026-04-01"}""";
  private static final SourceRows ROWS =
      new SourceRows(
          List.of(new SourceRow(2, "trip", TRIP, true)),
          List.of(new StoredMessage("a", "b", null)));

  @Test
  void aHeldUpdateAndAnAdoptedEditKeepTheirJson() {
    var held = new Review(ROWS, List.of(), List.of(new Review.Flag("trip", 2, "m", List.of("d"))));
    assertThat(StoredJson.of(held))
        .isEqualTo(
            """
            {"version":{"items":[{"line":2,"key":"trip","said":%s,"hasUid":true}],\
            "remarks":[{"en":"a","ja":"b"}]},"going":[],\
            "flags":[{"key":"trip","line":2,"mark":"m","details":["d"]}]}"""
                .formatted(TRIP_JSON));
    assertThat(StoredJson.of(new Origin.Edit(TRIP, TRIP)))
        .isEqualTo("{\"row\":" + TRIP_JSON + ",\"text\":" + TRIP_JSON + "}");
  }

  @Test
  void storedFingerprintsAndKeysStayTheSame() {
    assertThat(ROWS.fingerprint()).isEqualTo("014f5349537a84c3");
    assertThat(StoredNotice.Tie.fingerprint(TRIP)).isEqualTo("d7dc839fb84daece");
    assertThat(StoredNotice.keyBeside("trip", 3)).isEqualTo("trip~be6c851d6ef9590d");
  }
}
