package org.asunani.life;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.asunani.db.Tx;
import org.asunani.link.LinkCode;
import org.asunani.notice.Notice;
import org.asunani.school.SchoolId;
import org.asunani.staff.admin.ClassChanges;
import org.asunani.staff.admin.year.NewYear;
import org.asunani.staff.shared.feed.FeedAddress;
import org.asunani.staff.shared.feed.SourceHosts;
import org.asunani.staff.shared.input.Fingerprint;
import org.asunani.staff.shared.input.Refusal;
import org.asunani.staff.shared.write.Role;
import org.asunani.staff.shared.write.Write;
import org.asunani.staff.teaching.board.Publication;
import org.asunani.staff.teaching.board.Publications;
import org.asunani.staff.teaching.importing.ImportChoices;
import org.asunani.staff.teaching.importing.NoticeFile;
import org.asunani.staff.teaching.link.Links;
import org.asunani.staff.teaching.link.YearChoice;
import org.asunani.staff.teaching.notice.Clearing;
import org.asunani.staff.teaching.notice.Notices;
import org.asunani.staff.teaching.notice.StoredNotice;
import org.asunani.staff.teaching.source.NoticeImport;
import org.asunani.staff.teaching.source.Source;
import org.asunani.staff.teaching.source.Sources;
import org.asunani.staff.teaching.source.Wording;
import org.asunani.staff.teaching.subscription.Acceptance;
import org.asunani.staff.teaching.subscription.Feed;
import org.asunani.staff.teaching.subscription.FollowingSource;
import org.asunani.staff.teaching.subscription.Reading;
import org.asunani.staff.teaching.subscription.Refresh;
import org.asunani.testing.ConsoleUser;

/** All that staff do to one new school. Any of it may throw a {@link Refusal}. */
final class Staff {
  private final Site site;
  private final SchoolId school;
  private final ConsoleUser teacher;

  Staff(Site site, String id, List<String> classes) {
    this.site = site;
    school = site.console.addSchool(id, String.join(",", classes));
    teacher = site.console.hire(id + "@example.org", Role.TEACHER, school);
  }

  List<Listed> list() {
    return Listed.all(teacher, school.value());
  }

  String link(String className, boolean nextYear) {
    YearChoice year = nextYear ? YearChoice.NEXT : YearChoice.IN_FORCE;
    return write(Links.create(school, className, year, "", LinkCode.random())).code().printed();
  }

  Notice stored(String key) {
    return read(tx -> StoredNotice.require(tx, school, key)).notice();
  }

  boolean stands(String key) {
    return read(tx -> StoredNotice.find(tx, school, key)).filter(it -> !it.withdrawn()).isPresent();
  }

  void publish(Notice notice) {
    write(Notices.publish(school, notice));
  }

  void edit(Notice notice) {
    int revision = read(tx -> StoredNotice.require(tx, school, notice.key())).revision();
    write(Notices.edit(school, notice, Fingerprint.of(revision)));
  }

  /** Returns its key, and those of the notices that went along. */
  List<String> withdraw(String key) {
    return write(Notices.withdraw(school, key)).stream().map(Clearing.Target::key).toList();
  }

  void restore(String key) {
    clear("restore", key);
  }

  void erase(String key) {
    clear("erase", key);
  }

  /** Without a name, it stands beside whatever it repeats. Returns its source's name. */
  String importFile(Optional<String> name, List<Row> rows) {
    NoticeImport.Target target =
        name.isPresent()
            ? new NoticeImport.Target.Named(name.get())
            : new NoticeImport.Target.Beside();
    var wanted =
        new NoticeImport("list.csv", ImportChoices.NONE, file(rows).entries(now()), target);
    return write(wanted.write(school, plan -> {})).sourceName();
  }

  /** Reads the site's feed, subscribing first if need be, and accepts whatever would wait. */
  void follow(String name) {
    Optional<Source> stored = read(tx -> Source.find(tx, school, name));
    var follower =
        new FollowingSource(stored.orElseGet(() -> Source.fresh(school, name, ImportChoices.NONE)));
    FeedAddress address = FeedAddress.pasted(site.feed.url());
    Refresh.Result result =
        read(tx ->
                stored.isPresent()
                    ? Refresh.begin(tx, follower)
                    : Refresh.begin(tx, follower, address))
            .read(SourceHosts.from(site.env), now().toInstant());
    Feed feed = write(stored.isPresent() ? result.write() : result.subscribe());
    if (feed.failure() != null) {
      throw Refusal.invalid("url", "subscription.unreadable");
    } else if (feed.waiting() != null) {
      write(new Acceptance(null, /* removal= */ true, mark -> true).of(follower));
    }
  }

  boolean follows(String name) {
    return read(tx -> Source.find(tx, school, name).flatMap(it -> Feed.find(tx, it.id())))
        .isPresent();
  }

  void undo(String source) {
    write(Sources.undo(school, source, null));
  }

  void remove(String source) {
    write(Sources.remove(school, source, null));
  }

  /** The first version or the next, for this school alone. */
  void publishBoardFile(String name, List<Row> rows) {
    Publication publication = publication(name, Publication.Kind.FILE);
    write(Publications.publish(publication, Reading.of(file(rows), now()), null));
  }

  void publishBoardNotice(String name, Row row) {
    Publication publication = publication(name, Publication.Kind.NOTICE);
    var said = new Wording(row.title(), row.text(), null, null, row.day(), row.day(), null);
    var item = new Reading.Item(1, "board-" + publication.id(), said);
    write(Publications.publish(publication, Reading.EMPTY.with(List.of(item)), null));
  }

  void undoForBoard(String name) {
    write(Publications.undo(publication(name).orElseThrow(), null));
  }

  void removeForBoard(String name) {
    write(Publications.remove(publication(name).orElseThrow(), null));
  }

  void rename(String className, String to) {
    write(ClassChanges.rename(school, className, to));
  }

  void startNewYear() {
    write(NewYear.start(school, preview -> {}));
  }

  private void clear(String step, String key) {
    var response = teacher.post("/schools/" + school.value() + "/notices/" + step, "key", key);
    if (response.refusal().equals("CONFLICT")) {
      throw Refusal.of(Refusal.Code.CONFLICT, "notice.nothing_to." + step);
    }
    response.succeeded();
  }

  private Publication publication(String name, Publication.Kind kind) {
    return publication(name)
        .orElseGet(
            () -> Publication.fresh(name, kind, List.of(school.value()), ImportChoices.NONE));
  }

  private Optional<Publication> publication(String name) {
    return site.console.database().readAcrossSchools(tx -> Publication.find(tx, name));
  }

  private static NoticeFile file(List<Row> rows) {
    return NoticeFile.open("list.csv", Row.csv(rows).getBytes(UTF_8), ImportChoices.NONE);
  }

  private ZonedDateTime now() {
    return site.deployment.clock.instant().atZone(ZoneId.of("Asia/Tokyo"));
  }

  private <T> T read(Function<Tx, T> query) {
    return site.console.database().read(school, query);
  }

  private <T> T write(Write<T> write) {
    return site.console.arrange(write);
  }
}
