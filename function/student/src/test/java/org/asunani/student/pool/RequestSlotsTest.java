package org.asunani.student.pool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import org.asunani.school.SchoolId;
import org.asunani.student.pool.RequestSlots.Kind;
import org.asunani.student.reply.InstanceBusy;
import org.junit.jupiter.api.Test;

class RequestSlotsTest {
  private final RequestSlots slots =
      new RequestSlots(InstanceCapacity.of(StreamConnection.RELEASED, 800, 10, 1000));
  private final List<RequestSlots.Slot> taken = new ArrayList<>();

  @Test
  void rechecksStopFirstAndNothingTakesTheLastTenth() {
    assertThat(takeAll(Kind.RECHECK, 60)).isEqualTo(100);
    assertThat(takeAll(Kind.READ, 60)).isEqualTo(800);
    assertThat(takeAll(Kind.QUESTION, 60)).isZero();
    assertThatThrownBy(() -> slots.take(Kind.READ, null)).isInstanceOf(InstanceBusy.class);
  }

  @Test
  void aFloodOfCalendarsLeavesOpenPagesTheirRechecks() {
    assertThat(takeAll(Kind.CALENDAR, 60)).isEqualTo(100);
    assertThat(takeAll(Kind.RECHECK, 60)).isEqualTo(100);
    assertThat(takeAll(Kind.QUESTION, 60)).isEqualTo(700);
  }

  @Test
  void questionsLeaveSlotsForReads() {
    assertThat(takeAll(Kind.QUESTION, 60)).isEqualTo(800);
    assertThat(takeAll(Kind.RECHECK, 60)).isZero();
    assertThat(takeAll(Kind.READ, 60)).isEqualTo(100);
  }

  @Test
  void oneSchoolLeavesSlotsForTheOthersAndGivesItsOwnBack() {
    for (int round = 0; round < 2; round++) {
      assertThat(takeAll(Kind.QUESTION, 1)).isEqualTo(600);
      assertThat(takeAll(Kind.READ, 1)).isEqualTo(150);
      taken.add(slots.take(Kind.RECHECK, new SchoolId("other")));
      taken.add(slots.take(Kind.QUESTION, new SchoolId("other")));
      taken.forEach(RequestSlots.Slot::close);
      taken.clear();
    }
  }

  @Test
  void downloadsHaveATenthWhichComesOutOfTheQuestionsShare() {
    assertThat(takeAll(Kind.DOWNLOAD, 1)).isEqualTo(67);
    taken.forEach(RequestSlots.Slot::close);

    assertThat(takeAll(Kind.DOWNLOAD, 60)).isEqualTo(100);
    assertThat(takeAll(Kind.QUESTION, 60)).isEqualTo(700);
    assertThat(takeAll(Kind.READ, 60)).isEqualTo(100);
  }

  /** For so many schools in turn, until one is refused. */
  private int takeAll(Kind kind, int schools) {
    for (int n = 0; n <= 1000; n++) {
      try {
        taken.add(slots.take(kind, new SchoolId("school-" + n % schools)));
      } catch (InstanceBusy e) {
        return n;
      }
    }
    throw new AssertionError("never refused");
  }
}
