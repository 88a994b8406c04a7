package org.asunani.staff.notice;

import static org.asunani.staff.base.write.Role.TEACHER;

import com.google.common.base.Strings;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.asunani.db.Tx;
import org.asunani.notice.Attachment;
import org.asunani.notice.Notice;
import org.asunani.notice.NoticeContent;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.console.PageResponse;
import org.asunani.staff.console.Route;
import org.asunani.staff.console.Visit;
import org.asunani.staff.question.OpenQuestions;
import org.asunani.staff.question.QuestionGroup;
import org.asunani.staff.question.QuestionPages;
import org.asunani.staff.school.Audience;
import org.jspecify.annotations.Nullable;

/** The form that publishes or edits a notice. */
public final class NoticePages {
  private static final int CORRECTABLE = 100;

  private NoticePages() {}

  public static List<Route> routes() {
    String base = "/schools/{school}/notices";
    return List.of(
        Route.get(base + "/new", TEACHER, NoticePages::blank),
        Route.postWithFiles(base + "/new", TEACHER, NoticePages::publish, NoticePages::blank),
        Route.get(base + "/edit", TEACHER, NoticePages::stored),
        Route.postWithFiles(base + "/edit", TEACHER, NoticePages::edit, NoticePages::stored),
        Route.get(base + "/original", TEACHER, NoticePages::attachment));
  }

  /** Its key is chosen now, so a form that is sent twice publishes once. */
  private static PageResponse blank(Visit v) {
    String key = v.value("key", UUID.randomUUID().toString());
    String corrects = v.query().text("corrects");
    Optional<StoredNotice> corrected =
        corrects.isEmpty() ? Optional.empty() : v.read(tx -> store(v, tx).loadOne(corrects));
    Optional<QuestionGroup> answering = QuestionPages.askedGroup(v);
    List<String> askers = answering.map(QuestionGroup::classNames).orElse(List.of());
    String className = askers.size() == 1 ? askers.get(0) : Strings.emptyToNull(v.forClass());
    Notice start =
        corrected
            .map(old -> correctionOf(old.notice(), key, v))
            .orElse(NoticeContent.of("", "").withAudience(className, null, null).notice(key));
    return editor(v, start, Optional.empty(), answering);
  }

  private static Notice correctionOf(Notice old, String key, Visit v) {
    NoticeContent words = old.content().withText(v.t("notice.correction_title", old.title()), "");
    Instant from = old.hasAppeared(v.now()) ? null : old.shownFrom();
    return new Notice(key, words, from, old.pinned(), old.key(), /* overtaken= */ false);
  }

  private static PageResponse stored(Visit v) {
    String key = v.value("key", v.query().text("key"));
    StoredNotice stored = require(v, key);
    return editor(v, stored.notice(), Optional.of(stored), Optional.empty());
  }

  /** A new notice is not {@code stored}, and may be written as {@code answering} some questions. */
  private static PageResponse editor(
      Visit v, Notice notice, Optional<StoredNotice> stored, Optional<QuestionGroup> answering) {
    return v.readPage(
        "notice/form.jte",
        tx -> {
          var store = store(v, tx);
          var audiences = store.audiences().options(Audience::value, v.words());
          // A year group that has lost its classes must not become the whole school on saving.
          audiences.putIfAbsent(Audience.of(notice).value(), v.t(Audience.of(notice).label()));
          var correctable = correctable(store, v, notice);
          String correctedBefore = stored.map(StoredNotice::original).orElse(null);
          String corrects = v.value("corrects", Strings.nullToEmpty(notice.corrects()));
          return Map.of(
              "notice", notice,
              "stored", stored,
              "answering", answering,
              "audiences", audiences,
              "correctable", correctable,
              "corrected", store.find(corrects).filter(it -> !it.key().equals(correctedBefore)));
        });
  }

  /** The latest notices, and always the one that is corrected already. */
  private static Map<String, String> correctable(NoticeStore store, Visit v, Notice notice) {
    String chosen = v.value("corrects", Objects.requireNonNullElse(notice.corrects(), ""));
    List<StoredNotice> others = new ArrayList<>();
    if (!chosen.isEmpty()) {
      store.loadOne(chosen).ifPresent(others::add);
    }
    others.addAll(NoticeFilter.ALL_LIVE.page(store, 0, CORRECTABLE));
    Map<String, String> options = new LinkedHashMap<>(Map.of("", v.t("notice.corrects_nothing")));
    for (StoredNotice other : others) {
      String whom = v.t(Audience.of(other.content()).label());
      options.put(other.notice().key(), whom + " · " + other.notice().title());
    }
    options.remove(notice.key());
    return options;
  }

  private static PageResponse publish(Visit v) {
    Notice notice = typed(v, null);
    if (notice.hasEnded(v.school().today(v.now()))) {
      throw Refusal.invalid("until", "notice.never_shown");
    }
    Attachments files = new AttachmentForm(v.form()).read(/* correctsAnew= */ true);
    v.write(
        OpenQuestions.answeredBy(
            files.with(Notices.publish(v.school().id(), notice)), QuestionPages.posted(v)));
    return v.done(v.weekOr("notices"), "notice.done_published", notice.title());
  }

  private static PageResponse edit(Visit v) {
    StoredNotice before = require(v, v.form().text("key"));
    Notice notice = typed(v, before.content());
    boolean correctsAnew = !Objects.equals(notice.corrects(), before.original());
    v.writeIfStill(
        new AttachmentForm(v.form()).read(correctsAnew).with(Notices.edit(v.school().id(), notice)),
        change -> Notices.requireEditable(store(v, change.tx()), notice.key()).revision());
    return v.done(v.weekOr("notices"), "notice.done_edited", notice.title());
  }

  private static PageResponse attachment(Visit v) {
    var file = new Attachment(v.query().text("file"));
    byte[] bytes =
        v.read(tx -> file.read(tx, v.school().id()))
            .orElseThrow(() -> Refusal.of(Refusal.Code.NOT_FOUND, "attachment.unknown"));
    return new PageResponse(200, file.headers(), out -> out.write(bytes));
  }

  /** Asks once about personal details, unless the notice had them already. */
  private static Notice typed(Visit v, @Nullable NoticeContent before) {
    String key = v.form().requiredText("key", "notice.key", Notice.MAX_KEY_CHARS);
    Notice notice = new NoticeForm(v.form(), v.school().zone()).read(key);
    var details = v.read(tx -> new PersonalDetails(tx, v.school()));
    PersonalDetails.requireConfirmed(
        details.warning(before == null ? "" : before.text(), notice.content().text()),
        v.form().checked("personal"));
    return notice;
  }

  private static StoredNotice require(Visit v, String key) {
    return v.read(tx -> store(v, tx).require(key));
  }

  static NoticeStore store(Visit v, Tx tx) {
    return new NoticeStore(tx, v.school().id(), v.now());
  }
}
