package org.asunani.staff;

import java.util.ArrayList;
import java.util.List;
import org.asunani.staff.calendar.closure.ClosureImportPages;
import org.asunani.staff.calendar.closure.ClosurePages;
import org.asunani.staff.calendar.timetable.TimetablePages;
import org.asunani.staff.calendar.timetable.file.TimetableImportPages;
import org.asunani.staff.calendar.week.WeekPages;
import org.asunani.staff.console.HomePages;
import org.asunani.staff.console.Route;
import org.asunani.staff.handout.HandoutPages;
import org.asunani.staff.lifecycle.leaving.LeavingPages;
import org.asunani.staff.lifecycle.retention.RetentionPages;
import org.asunani.staff.lifecycle.year.NewYearPages;
import org.asunani.staff.link.LinkPages;
import org.asunani.staff.link.QrSheetPages;
import org.asunani.staff.money.ceiling.CeilingPages;
import org.asunani.staff.money.invoice.InvoicePages;
import org.asunani.staff.money.limit.LimitPages;
import org.asunani.staff.money.price.PricePages;
import org.asunani.staff.money.spend.SpendPages;
import org.asunani.staff.notice.ConflictPages;
import org.asunani.staff.notice.NoticeListPages;
import org.asunani.staff.notice.NoticePages;
import org.asunani.staff.notice.source.BoardPages;
import org.asunani.staff.notice.source.ImportPages;
import org.asunani.staff.notice.translation.RenderingPages;
import org.asunani.staff.question.QuestionPages;
import org.asunani.staff.question.masking.MaskedNamePages;
import org.asunani.staff.safeguarding.SafeguardingPages;
import org.asunani.staff.school.audit.AuditPages;
import org.asunani.staff.school.member.MemberPages;
import org.asunani.staff.school.roster.RosterPages;
import org.asunani.staff.school.setup.ClassPages;
import org.asunani.staff.school.setup.SchoolPages;
import org.asunani.staff.use.UsePages;

/** Everything that the console serves. The menu follows this order. */
public final class Routes {
  /** The files in staff/assets. */
  static final List<String> ASSETS =
      List.of(
          "console.css",
          "console.js",
          "content.css",
          "figures.css",
          "grid.css",
          "grid.js",
          "handout.css",
          "icon.svg",
          "sheet.css");

  private Routes() {}

  public static List<Route> all() {
    List<Route> routes = new ArrayList<>(HomePages.routes());
    // Teacher and Safeguarding, under /schools/{school}
    routes.addAll(WeekPages.routes());
    routes.addAll(NoticeListPages.routes());
    routes.addAll(NoticePages.routes());
    routes.addAll(ConflictPages.routes());
    routes.addAll(TimetablePages.routes());
    routes.addAll(ClosurePages.routes());
    routes.addAll(ClosureImportPages.routes());
    routes.addAll(TimetableImportPages.routes());
    routes.addAll(RenderingPages.routes());
    routes.addAll(QuestionPages.routes());
    routes.addAll(ImportPages.routes());

    routes.addAll(LinkPages.routes());
    routes.addAll(QrSheetPages.routes());
    routes.addAll(MaskedNamePages.routes());
    routes.addAll(LeavingPages.routes());
    routes.addAll(HandoutPages.routes());
    routes.addAll(SafeguardingPages.routes());

    // Finance, Admin and the audit trail
    routes.addAll(SpendPages.routes());
    routes.addAll(CeilingPages.routes());
    routes.addAll(LimitPages.routes());
    routes.addAll(InvoicePages.routes());
    routes.addAll(SchoolPages.routes());
    routes.addAll(RosterPages.routes());
    routes.addAll(ClassPages.routes());
    routes.addAll(BoardPages.routes());
    routes.addAll(NewYearPages.routes());
    routes.addAll(ClosurePages.boardRoutes());
    routes.addAll(MemberPages.routes());
    routes.addAll(PricePages.routes());
    routes.addAll(RetentionPages.routes());
    routes.addAll(UsePages.routes());
    routes.addAll(AuditPages.routes());
    return List.copyOf(routes);
  }
}
