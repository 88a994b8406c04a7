package org.asunani.staff.school.roster;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.input.FileText;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.input.Typed;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.text.StaffLanguage;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.files.table.BadLines;
import org.asunani.staff.school.ClassNames;
import org.asunani.staff.school.member.Members;
import org.asunani.staff.school.member.Members.Member;
import org.asunani.text.DateWords;
import org.jspecify.annotations.Nullable;

/**
 * What one line says, checked as far as it can be without the database.
 *
 * @param school as it was written, perhaps without its leading zeros; null for the board's staff
 * @param yearGroup empty where the line leaves it open, and null where it says that there is none
 * @param email empty where the line holds nobody
 */
record CheckedLine(
    RosterLine line,
    @Nullable SchoolId school,
    List<String> classes,
    @Nullable String yearGroup,
    String email,
    List<Role> roles) {
  static final String NO_YEAR_GROUP = "none";

  private static final Splitter ROLES =
      Splitter.onPattern("[,、・/;+&\\n]").trimResults().omitEmptyStrings();
  private static final Map<Role, Set<String>> OTHER_ROLE_WORDS =
      Map.of(
          Role.TEACHER, Set.of("教師", "教諭", "先生", "担任"),
          Role.SAFEGUARDING, Set.of("生徒支援担当"),
          Role.FINANCE, Set.of("財務担当"));

  /** What Excel makes of the class 1-2: 1月2日, 2-Jan or a whole date. */
  private static final Pattern DATE =
      Pattern.compile(
          "(?i)\\d+月\\d+日|\\d{4}[-/]\\d+[-/]\\d+|\\d+/\\d+/\\d{4}|\\d+-M|M-\\d+"
              .replace("M", DateWords.SHORT_MONTH));

  /** A cell that is wrong is noted and left out, so that the rest of its line still counts. */
  static CheckedLine of(RosterLine line, BadLines bad) {
    SchoolId school = bad.read(line, () -> schoolOf(line)).orElse(null);
    String email = bad.read(line, () -> emailOf(line)).orElse("");
    List<Role> roles = bad.read(line, () -> rolesOf(line)).orElse(List.of());
    if (!email.isEmpty() && (school != null || !line.has(RosterColumn.SCHOOL))) {
      roles.forEach(role -> bad.check(line, () -> Member.requireScope(role, school)));
    }
    String typedYear = line.get(RosterColumn.YEAR_GROUP);
    String yearGroup =
        Set.of(NO_YEAR_GROUP, "なし").contains(FileText.plain(typedYear))
            ? null
            : bad.read(line, () -> ClassNames.yearGroup(typedYear)).orElse("");
    return new CheckedLine(
        line,
        school,
        bad.read(line, () -> classesOf(line)).orElse(List.of()),
        yearGroup,
        email,
        roles.stream()
            .filter(role -> !email.isEmpty() && role.isPerSchool() == (school != null))
            .toList());
  }

  private static @Nullable SchoolId schoolOf(RosterLine line) {
    if (line.has(RosterColumn.SCHOOL)) {
      return School.parseId(line.get(RosterColumn.SCHOOL));
    }
    if (line.has(RosterColumn.CLASS) || !line.has(RosterColumn.EMAIL)) {
      throw Refusal.invalid("file", "roster.no_school");
    }
    return null;
  }

  private static List<String> classesOf(RosterLine line) {
    String typed = line.get(RosterColumn.CLASS);
    if (typed.isEmpty()) {
      return List.of();
    }
    if (DATE.matcher(Typed.plain(typed)).matches()) {
      throw Refusal.invalid("file", "roster.class_is_date", typed);
    }
    return line.isFromArchive() ? List.of(ClassNames.one(typed)) : ClassNames.split(typed);
  }

  private static String emailOf(RosterLine line) {
    if (!line.has(RosterColumn.EMAIL) && !line.has(RosterColumn.ROLE)) {
      return "";
    }
    return Members.parseAddress(line.get(RosterColumn.EMAIL))
        .orElseThrow(() -> Refusal.invalid("file", "member.bad_email"));
  }

  /** No role is assumed: a list of pupils' addresses must not make them teachers. */
  private static List<Role> rolesOf(RosterLine line) {
    List<String> words = ROLES.splitToList(Typed.plain(line.get(RosterColumn.ROLE)));
    if (words.isEmpty() && line.has(RosterColumn.EMAIL) && !line.isFromArchive()) {
      throw Refusal.invalid("file", "roster.bad_role");
    }
    return words.stream().map(FileText::fold).map(CheckedLine::role).toList();
  }

  private static Role role(String word) {
    return Stream.of(Role.values())
        .filter(
            role ->
                role.name().equalsIgnoreCase(word)
                    || OTHER_ROLE_WORDS.getOrDefault(role, Set.of()).contains(word)
                    || role.label().in(StaffLanguage.JA).equals(word))
        .findFirst()
        .orElseThrow(() -> Refusal.invalid("file", "roster.bad_role"));
  }
}
