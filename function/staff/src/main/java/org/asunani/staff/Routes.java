package org.asunani.staff;

import java.util.ArrayList;
import java.util.List;
import org.asunani.staff.admin.ClassPages;
import org.asunani.staff.admin.MemberPages;
import org.asunani.staff.admin.SchoolPages;
import org.asunani.staff.admin.audit.AuditPages;
import org.asunani.staff.admin.price.PricePages;
import org.asunani.staff.admin.roster.RosterPages;
import org.asunani.staff.admin.year.NewYearPages;
import org.asunani.staff.console.HomePages;
import org.asunani.staff.console.Route;
import org.asunani.staff.finance.CeilingPages;
import org.asunani.staff.finance.FinancePages;
import org.asunani.staff.finance.LimitsFilePages;
import org.asunani.staff.finance.invoice.InvoicePages;
import org.asunani.staff.handout.HandoutPages;
import org.asunani.staff.leaving.LeavingPages;
import org.asunani.staff.notice.ConflictPages;
import org.asunani.staff.notice.NoticeListPages;
import org.asunani.staff.notice.NoticePages;
import org.asunani.staff.notice.source.BoardPages;
import org.asunani.staff.notice.source.ImportPages;
import org.asunani.staff.retention.RetentionPages;
import org.asunani.staff.safeguarding.SafeguardingPages;
import org.asunani.staff.teaching.closure.ClosureImportPages;
import org.asunani.staff.teaching.closure.ClosurePages;
import org.asunani.staff.teaching.link.LinkPages;
import org.asunani.staff.teaching.link.SheetPages;
import org.asunani.staff.teaching.masking.MaskedNamePages;
import org.asunani.staff.teaching.question.QuestionPages;
import org.asunani.staff.teaching.rendering.RenderingPages;
import org.asunani.staff.teaching.timetable.TimetableImportPages;
import org.asunani.staff.teaching.timetable.TimetablePages;
import org.asunani.staff.use.UsePages;

/** Everything that the console serves. The menu follows this order. */
public final class Routes {
  /** The files in staff/assets. */
  static final List<String> ASSETS =
      List.of(
          "console.css",
          "console.js",
          "finance.css",
          "handout.css",
          "icon.svg",
          "sheet.css",
          "teaching.css");

  private Routes() {}

  public static List<Route> all() {
    List<Route> routes = new ArrayList<>(HomePages.routes());
    // Teacher and Safeguarding, under /schools/{school}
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
    routes.addAll(SheetPages.routes());
    routes.addAll(MaskedNamePages.routes());
    routes.addAll(LeavingPages.routes());
    routes.addAll(HandoutPages.routes());
    routes.addAll(SafeguardingPages.routes());

    // Finance, Admin and the audit trail
    routes.addAll(FinancePages.routes());
    routes.addAll(CeilingPages.routes());
    routes.addAll(LimitsFilePages.routes());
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
