package org.asunani.staff.school;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.Collection;
import java.util.List;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.input.FileText;
import org.asunani.staff.base.tenant.School;

/** What staff see a school as: its name, with its ID where another school has that name too. */
public final class SchoolLabels {
  /** Gives names alone. */
  public static final SchoolLabels UNKNOWN = new SchoolLabels(List.of());

  private final Multiset<String> names = HashMultiset.create();

  private SchoolLabels(Collection<String> everySchoolsName) {
    everySchoolsName.forEach(name -> names.add(FileText.fold(name)));
  }

  public static SchoolLabels among(Collection<School> everySchool) {
    return new SchoolLabels(everySchool.stream().map(School::name).toList());
  }

  public static SchoolLabels read(Tx tx) {
    return new SchoolLabels(tx.list("SELECT name FROM school", row -> row.text("name")));
  }

  public boolean isShared(String name) {
    return names.count(FileText.fold(name)) > 1;
  }

  public String of(SchoolId id, String name) {
    return isShared(name) ? name + " (" + id + ")" : name;
  }
}
