package org.asunani.student.pool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import org.asunani.school.SchoolId;
import org.asunani.student.pool.RequestSlots.Use;
import org.asunani.student.reply.NoRoom;
import org.junit.jupiter.api.Test;

class RequestSlotsTest {
  private final RequestSlots slots =
      new RequestSlots(Room.of(StreamConnection.RELEASED, 800, 10, 1000));
  private final List<RequestSlots.Slot> taken = new ArrayList<>();

  @Test
  void rechecksStopFirstAndNothingTakesTheLastTenth() {
    assertThat(takeAll(Use.RECHECK, 60)).isEqualTo(100);
    assertThat(takeAll(Use.READ, 60)).isEqualTo(800);
    assertThat(takeAll(Use.QUESTION, 60)).isZero();
    assertThatThrownBy(() -> slots.take(Use.READ, null)).isInstanceOf(NoRoom.class);
  }

  @Test
  void questionsLeaveSlotsForReads() {
    assertThat(takeAll(Use.QUESTION, 60)).isEqualTo(800);
    assertThat(takeAll(Use.RECHECK, 60)).isZero();
    assertThat(takeAll(Use.READ, 60)).isEqualTo(100);
  }

  @Test
  void oneSchoolLeavesSlotsForTheOthersAndGivesItsOwnBack() {
    for (int round = 0; round < 2; round++) {
      assertThat(takeAll(Use.QUESTION, 1)).isEqualTo(600);
      assertThat(takeAll(Use.READ, 1)).isEqualTo(150);
      taken.add(slots.take(Use.RECHECK, new SchoolId("other")));
      taken.add(slots.take(Use.QUESTION, new SchoolId("other")));
      taken.forEach(RequestSlots.Slot::close);
      taken.clear();
    }
  }

  /** For so many schools in turn, until one is refused. */
  private int takeAll(Use use, int schools) {
    for (int n = 0; n <= 1000; n++) {
      try {
        taken.add(slots.take(use, new SchoolId("school-" + n % schools)));
      } catch (NoRoom e) {
        return n;
      }
    }
    throw new AssertionError("never refused");
  }
}
