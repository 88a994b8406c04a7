package org.asunani.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.sql.SQLException;
import java.time.Clock;
import org.asunani.staff.base.write.Actor;
import org.asunani.staff.base.write.StaffDatabase;
import org.asunani.staff.school.roster.Roster;
import org.asunani.staff.school.roster.RosterImport;
import org.asunani.staff.school.roster.RosterImport.Removing;

/** How the time to set up a board from one file grows with the board. */
record Rosters(Rig rig, Report report) {
  private static final int SCHOOLS = 60;
  private static final int CLASSES_EACH = 15;
  private static final int STAFF_EACH = 30;

  void importTenTimesAsMany(int rounds) throws IOException, SQLException {
    // Otherwise the compiler's warming up would make the small import look slow.
    millisToImport(10 * SCHOOLS);
    double[] millis =
        Load.medians(rounds, () -> millisToImport(SCHOOLS), () -> millisToImport(10 * SCHOOLS));
    report.ratioAtMost(
        "A roster of 600 schools, 9,000 classes and 18,000 staff against a tenth, each as one write",
        millis[1],
        millis[0],
        "ms",
        12);
  }

  /** From the file's bytes to the commit, into an empty database. */
  private double millisToImport(int schools) throws SQLException {
    Clock clock = Clock.systemUTC();
    Board board = Board.bare(rig.newDatabase(), 0, clock);
    byte[] file = file(schools);
    try (var database = StaffDatabase.forCommand(board.staffSettings(), clock)) {
      Actor actor = Actor.command();
      long start = System.nanoTime();
      Roster roster = Roster.read(file, clock.instant());
      database.write(actor, RosterImport.of(roster, Removing.NOTHING, actor, database.exchange()));
      double millis = (System.nanoTime() - start) / 1e6;
      requireOneWholeWrite(board, schools);
      return millis;
    }
  }

  private static void requireOneWholeWrite(Board board, long schools) throws SQLException {
    String transactions =
        """
        (SELECT xmin::text FROM school UNION SELECT xmin::text FROM school_class
         UNION SELECT xmin::text FROM staff_member) writers
        """;
    if (board.count("school") != schools
        || board.count("school_class") != schools * CLASSES_EACH
        || board.count("staff_member") != schools * STAFF_EACH
        || board.count(transactions) != 1) {
      throw new IllegalStateException("The roster was not imported whole, in one transaction");
    }
  }

  /** A row for each class and for each person, which is the longest way to write it. */
  private static byte[] file(int schools) {
    var csv = new StringBuilder("school,name,class,email,role\n");
    for (int school = 0; school < schools; school++) {
      String start = "school-%d,第%d中学校,".formatted(school, school);
      for (int n = 0; n < CLASSES_EACH; n++) {
        csv.append(start).append("%d年%d組,,\n".formatted(1 + n % 3, 1 + n / 3));
      }
      for (int n = 0; n < STAFF_EACH; n++) {
        String role = n == 0 ? "safeguarding" : "teacher";
        csv.append(start).append(",staff-%d-%d@example.org,%s\n".formatted(school, n, role));
      }
    }
    return csv.toString().getBytes(UTF_8);
  }
}
