package org.asunani.staff.money;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.address.ConsolePaths;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.console.PageResponse;
import org.asunani.staff.console.Route;
import org.asunani.staff.console.SchoolForms;
import org.asunani.staff.console.Visit;
import org.asunani.staff.money.ceiling.CeilingGate;
import org.asunani.staff.money.limit.Limits;
import org.asunani.staff.money.limit.LimitsFile;

/** Finance: many schools' limits from a file, with a preview. */
public final class LimitsFilePages {
  private static final String PAGE = ConsolePaths.FINANCE + "/limits";

  private LimitsFilePages() {}

  public static List<Route> routes() {
    return List.of(
        Route.get(PAGE, Role.FINANCE, LimitsFilePages::form).inMenu("finance.from_file"),
        Route.get(PAGE + "/present.csv", Role.FINANCE, LimitsFilePages::present),
        Route.upload(PAGE, Role.FINANCE, LimitsFilePages::preview, LimitsFilePages::form),
        Route.upload(
            PAGE + "/apply", Role.FINANCE, LimitsFilePages::apply, LimitsFilePages::refused));
  }

  private static PageResponse form(Visit v) {
    return v.page("finance/limitsFile.jte", Map.of());
  }

  private static PageResponse present(Visit v) {
    return PageResponse.csv(
        "asunani-limits.csv",
        v.readAcrossSchools(tx -> LimitsFile.present(tx, v.words().language())));
  }

  private static PageResponse preview(Visit v) {
    return preview(v, v.form().requireFile("file").bytes());
  }

  /** Where a limit was changed after the preview, the preview is shown afresh. */
  private static PageResponse refused(Visit v) {
    return SchoolForms.wasOvertaken(v) ? preview(v, previewed(v)) : form(v);
  }

  private static PageResponse preview(Visit v, byte[] bytes) {
    Map<SchoolId, String> names = names(v);
    LimitsFile file = LimitsFile.read(bytes, names.keySet(), v.words().currency());
    var differences = v.readAcrossSchools(tx -> Limits.differences(tx, file.wanted()));
    return v.page(
        "finance/limitsPreview.jte",
        Map.of(
            "file", file,
            "names", names,
            "differences", differences,
            "verdicts",
                v.readAcrossSchools(
                    tx -> CeilingGate.judge(tx, Limits.moves(differences), v.now()))));
  }

  private static PageResponse apply(Visit v) {
    var wanted = LimitsFile.read(previewed(v), names(v).keySet(), v.words().currency()).wanted();
    var applied =
        v.writeIfStill(
            Limits.setMany(wanted),
            change ->
                Limits.versions(Limits.differences(Limits.lockedAcrossSchools(change), wanted)));
    return v.done(ConsolePaths.FINANCE, "finance.applied", applied.size());
  }

  private static byte[] previewed(Visit v) {
    return v.form().text("changes").getBytes(UTF_8);
  }

  private static Map<SchoolId, String> names(Visit v) {
    return v.readAcrossSchools(School::all).stream()
        .collect(Collectors.toMap(School::id, School::name));
  }
}
