package org.asunani.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.asunani.staff.lifecycle.year.ClassContentFixture;
import org.asunani.testing.CommandRun;
import org.junit.jupiter.api.Test;

class YearCommandsTest extends ClassContentFixture {
  private CommandRun run(String... words) {
    return CommandRun.of(env, clock, words);
  }

  @Test
  void theNewYearIsPreviewedStartedAndNotRepeated() {
    console.addSchool("south");
    importAs("Plan", table("a,Duty,1-A,", "u,Uniform,,"));

    CommandRun preview = run("school", "new-year", "north", "--dry-run");
    assertThat(preview.succeeded()).contains("north,u,Uniform").doesNotContain("Duty");
    assertThat(preview.err()).contains("Would start 2027-28", "notices: 1");
    assertThat(standing()).hasSize(2);

    assertThat(run("school", "new-year", "north", "--early").succeeded()).isEqualTo(preview.out());
    assertThat(standing()).containsExactly("Uniform");
    CommandRun repeat = run("school", "new-year", "north");
    assertThat(repeat.status()).isOne();
    assertThat(repeat.err()).contains("2027-28 has already been started");

    CommandRun all = run("school", "new-year", "--all", "--early");
    assertThat(all.status()).isZero();
    assertThat(all.err()).contains("north: 2027-28 has already", "south: Started 2027-28");
    assertThat(run("school", "new-year", "--all").status()).isOne();
  }

  @Test
  void theBoardDoesNotBringLastYearsClassNoticesBack() {
    feed.answer(200, table("a,Duty,1-A,", "u,Uniform,,"));
    run("source", "add", "--all", "City", "--url", feed.url()).succeeded();
    assertThat(standing()).hasSize(2);
    run("school", "new-year", "north", "--early").succeeded();

    feed.answer(200, table("a,Duty,1-A,", "u,New uniform,,"));
    run("source", "refresh", "--all", "City").succeeded();
    assertThat(standing()).containsExactly("New uniform");
  }

  @Test
  void classesAreRenamedRetiredAndListed() {
    run("class", "rename", "north", "1-A", "1-B").succeeded();
    run("class", "retire", "north", "2-A").succeeded();

    assertThat(run("class", "list", "north").succeeded().lines())
        .containsExactly("class,year_group", "1-B,1");
    assertThat(run("class", "list", "nowhere").status()).isOne();
  }

  @Test
  void overFortyFiveDaysAheadItNeedsEarly() {
    importAs("Plan", table("a,Duty,1-A,"));
    clock.set("2027-02-14T23:59:00+09:00");
    for (String target : new String[] {"north", "--all"}) {
      CommandRun refused = run("school", "new-year", target);
      assertThat(refused.status()).isOne();
      assertThat(refused.err()).contains("--early");
      assertThat(run("school", "new-year", target, "--dry-run").status()).isZero();
    }
    assertThat(standing()).hasSize(1);

    clock.set("2027-02-15T00:00:00+09:00");
    run("school", "new-year", "north").succeeded();
    assertThat(standing()).isEmpty();
  }

  @Test
  void anEarlyStartWarnsAndStillActs() {
    console.addSchool("south");
    String warning = "does not begin until 2027-04-01";
    assertThat(run("school", "new-year", "north", "--dry-run").err()).contains(warning);
    assertThat(run("school", "new-year", "north", "--early").err())
        .contains(warning, "Started 2027-28");

    clock.set("2027-04-01T00:00:00+09:00");
    assertThat(run("school", "new-year", "south").err())
        .contains("Started 2027-28")
        .doesNotContain(warning);
  }

  @Test
  void afterAnEarlyStartNextYearIsTheStartedOneUntilItsFirstDay() {
    run("school", "new-year", "north", "--early").succeeded();
    assertThat(teacher.get("/schools/north/links").succeeded())
        .contains("2027-04-01")
        .doesNotContain("2028-04-01");
    clock.set("2027-03-31T23:00:00+09:00");
    assertThat(run("link", "create", "north", "1-A", "--next-year").err())
        .contains("works until 2028-03-31");
    assertThat(run("link", "sheets", "north", "--next-year").err())
        .contains("work until 2028-03-31");

    clock.set("2027-04-01T00:00:00+09:00");
    assertThat(run("link", "create", "north", "1-A", "--next-year").err())
        .contains("works from 2028-04-01");
  }
}
