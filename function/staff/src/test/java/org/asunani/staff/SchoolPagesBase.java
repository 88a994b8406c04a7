package org.asunani.staff;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.asunani.migration.Migrator;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.write.Role;
import org.asunani.testing.AtOnce;
import org.asunani.testing.ConsoleUser;
import org.asunani.testing.ConsoleUser.Response;
import org.asunani.testing.TestClock;
import org.asunani.testing.TestConsole;
import org.asunani.testing.TestDatabase;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInfo;

/** One console for a test class, and a new school with a teacher for each test. */
public abstract class SchoolPagesBase {
  private static final AtomicInteger SCHOOLS = new AtomicInteger();
  private static final int RACERS = 50;

  private record Shared(TestDatabase db, TestConsole console) {}

  /** Classes run side by side, so each has its own. */
  private static final Map<Class<?>, Shared> SHARED = new ConcurrentHashMap<>();

  protected final TestDatabase db = SHARED.get(getClass()).db();
  protected final TestConsole console = SHARED.get(getClass()).console();

  protected SchoolId school;
  protected ConsoleUser teacher;

  protected interface Attempt {
    Response by(ConsoleUser user, int number);
  }

  @BeforeAll
  static void start(TestInfo test) {
    var db = TestDatabase.migratedBy(Migrator::migrate);
    SHARED.put(
        test.getTestClass().orElseThrow(), new Shared(db, new TestConsole(db, new TestClock())));
  }

  @AfterAll
  static void stop(TestInfo test) {
    Shared shared = SHARED.remove(test.getTestClass().orElseThrow());
    shared.console().close();
    shared.db().close();
  }

  @BeforeEach
  protected void moveToANewSchool() {
    school = console.addSchool("school-" + SCHOOLS.incrementAndGet(), "1-A", "1-B");
    teacher = console.hire(Role.TEACHER, school);
  }

  protected String page(String name) {
    return "/schools/" + school + "/" + name;
  }

  /** The given columns of this school's rows. */
  protected List<String> rows(String columns, String table) {
    return db.sql(
        "SELECT %s FROM %s WHERE school_id = ?".formatted(columns, table), school.value());
  }

  /** The value of a page's first field or button with this name. */
  protected static String field(String page, String name) {
    Matcher found = Pattern.compile("name=\"" + name + "\" value=\"([^\"]*)\"").matcher(page);
    assertThat(found.find()).as("a field %s in %s", name, page).isTrue();
    return found.group(1);
  }

  /** Fifty attempts by five people, so that no one's write rate is in the way. */
  protected void assertOnlyOneWins(Role role, String othersRefusal, Attempt attempt) {
    List<ConsoleUser> people = Stream.generate(() -> console.hire(role, school)).limit(5).toList();

    List<Response> replies =
        AtOnce.results(RACERS, n -> attempt.by(people.get(n % people.size()), n));

    assertThat(replies).filteredOn(reply -> reply.status() == 303).hasSize(1);
    assertThat(replies).filteredOn(r -> r.refusal().equals(othersRefusal)).hasSize(RACERS - 1);
  }
}
