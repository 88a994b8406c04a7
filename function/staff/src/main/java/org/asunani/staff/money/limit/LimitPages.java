package org.asunani.staff.money.limit;

import java.time.YearMonth;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.asunani.money.Money;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.address.ConsolePaths;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.console.Form;
import org.asunani.staff.console.PageResponse;
import org.asunani.staff.console.PreviewFlow;
import org.asunani.staff.console.Route;
import org.asunani.staff.console.StaleForm;
import org.asunani.staff.console.Visit;
import org.asunani.staff.money.ceiling.CeilingGate;
import org.asunani.staff.money.spend.MonthSpend;
import org.asunani.staff.money.spend.SpendPages;

/** Finance: one school's limits and top-up, and many schools' limits from a file. */
public final class LimitPages {
  private static final String PAGE = ConsolePaths.FINANCE + "/limits";

  private LimitPages() {}

  public static List<Route> routes() {
    var flow =
        new PreviewFlow(
            LimitPages::form, LimitPages::preview, LimitPages::apply, StaleForm::wasRefused);
    return flow.routes(
        PAGE,
        Role.FINANCE,
        Route.post(
            SpendPages.ONE + "/limits", Role.FINANCE, LimitPages::setLimits, SpendPages::school),
        Route.post(SpendPages.ONE + "/top-up", Role.FINANCE, LimitPages::topUp, SpendPages::school),
        Route.get(PAGE, Role.FINANCE, LimitPages::form)
            .inMenu("limit.from_file", Route.Heading.BUDGET),
        Route.get(PAGE + "/present.csv", Role.FINANCE, LimitPages::present));
  }

  private static PageResponse setLimits(Visit v) {
    Form form = v.form();
    SchoolId id = v.school().id();
    Map<Limit, Long> wanted = new EnumMap<>(Limit.class);
    Refusal.checkEach(
        Arrays.stream(Limit.values()).filter(limit -> form.has(limit.field())).toList(),
        limit -> wanted.put(limit, limit.parse(form.text(limit.field()), v.words().currency())));
    var doubts = new LimitDoubts(v.site().exchange());
    v.writeIfStill(
        Limits.set(id, wanted).askFirst(form.text("sure"), tx -> doubts.about(tx, id, wanted)),
        change -> Limits.of(Limits.locked(change), id));
    return v.done(ConsolePaths.spending(id), "limit.saved");
  }

  private static PageResponse topUp(Visit v) {
    Form form = v.form();
    SchoolId id = v.school().id();
    YearMonth month = MonthSpend.parseMonth(form.text("month"));
    Money total = v.amount("top_up", "limit.top_up");
    var doubts = new LimitDoubts(v.site().exchange());
    v.writeIfStill(
        Limits.topUp(id, month, total)
            .askFirst(form.text("sure"), tx -> doubts.aboutTopUp(tx, id, month, total)),
        change -> Limits.topUpOf(Limits.locked(change), id, month));
    return v.done(ConsolePaths.spending(id), "limit.saved");
  }

  private static PageResponse form(Visit v) {
    return v.page("limit/upload.jte", Map.of());
  }

  private static PageResponse present(Visit v) {
    return PageResponse.csv(
        "asunani-limits.csv",
        v.readAcrossSchools(tx -> LimitsFile.present(tx, v.words().language())));
  }

  private static PageResponse preview(Visit v) {
    byte[] bytes = PreviewFlow.file(v.form());
    Map<SchoolId, String> names = names(v);
    LimitsFile file = LimitsFile.read(bytes, names.keySet(), v.words().currency());
    return v.readPage(
        "limit/preview.jte",
        tx -> {
          var differences = Limits.differences(tx, file.wanted());
          var verdicts = CeilingGate.judge(tx, Limits.moves(differences), v.now());
          return Map.of(
              "file", file, "names", names, "differences", differences, "verdicts", verdicts);
        });
  }

  private static PageResponse apply(Visit v) {
    var wanted =
        LimitsFile.read(PreviewFlow.carried(v.form()), names(v).keySet(), v.words().currency())
            .wanted();
    var applied =
        v.writeIfStill(
            Limits.setMany(wanted),
            change ->
                Limits.versions(Limits.differences(Limits.lockedAcrossSchools(change), wanted)));
    return v.done(ConsolePaths.FINANCE, "limit.applied", applied.size());
  }

  private static Map<SchoolId, String> names(Visit v) {
    return v.readAcrossSchools(School::all).stream()
        .collect(Collectors.toMap(School::id, School::name));
  }
}
