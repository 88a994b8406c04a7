package org.asunani.staff.school;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import java.util.Collection;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.input.Refusal;

/** Finds the school that a file's cell means, though a spreadsheet has turned 0101 into 101. */
public final class SchoolIds {
  private static final Pattern LEADING_ZEROS = Pattern.compile("^0+(?=\\d+$)");

  private final SetMultimap<String, SchoolId> byNumber = LinkedHashMultimap.create();

  public SchoolIds(Collection<SchoolId> known) {
    known.forEach(id -> byNumber.put(asSpreadsheetsKeepIt(id), id));
  }

  /** Makes a new school known, unless its ID would match a known one. */
  public void addUnlessAlike(SchoolId id) {
    if (!byNumber.containsKey(asSpreadsheetsKeepIt(id))) {
      byNumber.put(asSpreadsheetsKeepIt(id), id);
    }
  }

  /** That very ID, or else the one that differs only in leading zeros. Several are refused. */
  public Optional<SchoolId> match(SchoolId written) {
    Set<SchoolId> alike = byNumber.get(asSpreadsheetsKeepIt(written));
    if (alike.contains(written)) {
      return Optional.of(written);
    }
    if (alike.size() > 1) {
      String all = alike.stream().map(SchoolId::value).sorted().collect(joining(", "));
      throw Refusal.of(Refusal.Code.INVALID, "school.ambiguous_id", written, all);
    }
    return alike.stream().findFirst();
  }

  private static String asSpreadsheetsKeepIt(SchoolId id) {
    return LEADING_ZEROS.matcher(id.value()).replaceFirst("");
  }
}
