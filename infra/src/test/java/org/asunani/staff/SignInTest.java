package org.asunani.staff;

import static org.assertj.core.api.Assertions.assertThat;

import org.asunani.testing.TestClock;
import org.asunani.testing.TestConsole;
import org.asunani.testing.TestDatabase;
import org.junit.jupiter.api.Test;

class SignInTest {
  @Test
  void theFirstAdminComesFromASettingAndStrangersAreToldWhomToAsk() {
    try (var db = TestDatabase.migrated();
        var console = new TestConsole(db, new TestClock())) {
      assertThat(console.as(TestConsole.FIRST_ADMIN).get("/").status()).isLessThan(400);
      assertThat(console.as("x@example.org").get("/").body()).contains("x@example.org has no role");
    }
  }
}
