package org.asunani.life;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.asunani.db.Tx;
import org.asunani.link.LinkCode;
import org.asunani.notice.Notice;
import org.asunani.notice.NoticeContent;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.fetch.FeedAddress;
import org.asunani.staff.base.fetch.SourceHosts;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.base.write.Write;
import org.asunani.staff.console.IapSignIn;
import org.asunani.staff.files.ImportChoices;
import org.asunani.staff.files.notice.NoticeFile;
import org.asunani.staff.lifecycle.year.NewYear;
import org.asunani.staff.link.Links;
import org.asunani.staff.link.YearChoice;
import org.asunani.staff.notice.BulkAction;
import org.asunani.staff.notice.NoticeStore;
import org.asunani.staff.notice.Notices;
import org.asunani.staff.notice.StoredNotice;
import org.asunani.staff.notice.source.Feed;
import org.asunani.staff.notice.source.NoticeImport;
import org.asunani.staff.notice.source.Refresh;
import org.asunani.staff.notice.source.Source;
import org.asunani.staff.notice.source.SourceRow;
import org.asunani.staff.notice.source.SourceRows;
import org.asunani.staff.notice.source.Sources;
import org.asunani.staff.school.setup.ClassRenaming;
import org.asunani.testing.ConsoleUser;

/** All that staff do to one new school. Any of it may throw a {@link Refusal}. */
final class Staff {
  private final Site site;
  private final SchoolId school;
  private final ConsoleUser teacher;

  Staff(Site site, String id, List<String> classes) {
    this.site = site;
    school = site.console.addSchool(id, String.join(",", classes));
    String email = id + "@example.org";
    teacher =
        site.console
            .hire(email, Role.TEACHER, school)
            .with(IapSignIn.HEADER, site.console.header(email));
  }

  List<Listed> list() {
    return Listed.all(teacher, school.value());
  }

  String link(String className, boolean nextYear) {
    YearChoice year = nextYear ? YearChoice.NEXT : YearChoice.IN_FORCE;
    return write(Links.create(school, className, year, "", LinkCode.random())).code().printed();
  }

  Notice stored(String key) {
    return find(key).orElseThrow().notice();
  }

  boolean stands(String key) {
    return find(key).filter(StoredNotice::isActive).isPresent();
  }

  void publish(Notice notice) {
    write(Notices.publish(school, notice));
  }

  void edit(Notice notice) {

    write(Notices.edit(school, notice));
  }

  /** Returns its key, and those of the notices that went along. */
  List<String> withdraw(String key) {
    return write(Notices.withdraw(school, key)).stream().map(BulkAction.Target::key).toList();
  }

  /** Likewise. */
  List<String> restore(String key) {
    return write(BulkAction.RESTORE.of(school, store -> List.of(key))).stream()
        .map(BulkAction.Target::key)
        .toList();
  }

  void erase(String key) {
    write(BulkAction.ERASE.of(school, store -> List.of(key)));
  }

  /** Without a name, it stands beside whatever it repeats. Returns its source's name. */
  String importFile(Optional<String> name, List<Row> rows) {
    NoticeImport.Target target =
        name.isPresent()
            ? new NoticeImport.Target.Named(name.get())
            : new NoticeImport.Target.Beside();
    var wanted =
        new NoticeImport("list.csv", ImportChoices.NONE, file(rows).entries(now()), target);
    return write(wanted.write(school, preview -> {}, offer -> false, tie -> false)).source().name();
  }

  /** Reads the site's feed, subscribing first if need be, and accepts whatever would wait. */
  void follow(String name) {
    Optional<Source> stored = read(tx -> Source.find(tx, school, name));
    Source source = stored.orElseGet(() -> Source.fresh(school, name, ImportChoices.NONE));
    FeedAddress address = FeedAddress.pasted(site.feed.url());
    Refresh.Result result =
        read(tx ->
                stored.isPresent() ? Refresh.begin(tx, source) : Refresh.begin(tx, source, address))
            .read(SourceHosts.from(site.env), now().toInstant());
    Feed feed = write(stored.isPresent() ? result.write() : result.subscribe());
    if (feed.failure() != null) {
      throw Refusal.invalid("url", "subscription.unreadable");
    } else if (feed.waiting() != null) {
      write(Feed.accept(source, feed.fingerprint(), /* removal= */ true, mark -> true));
    }
  }

  boolean follows(String name) {
    return read(tx -> Source.find(tx, school, name).flatMap(it -> Feed.find(tx, it.id())))
        .isPresent();
  }

  void undo(String name) {
    write(Sources.undo(source(name)));
  }

  void remove(String name) {
    write(Sources.remove(source(name)));
  }

  /** The first version or the next, for this school alone. */
  void publishBoardFile(String name, List<Row> rows) {
    Source source = boards(name, Source.Kind.NAMED);
    write(Sources.publish(source, SourceRows.of(file(rows), now()), "list.csv"));
  }

  void publishBoardNotice(String name, Row row) {
    Source source = boards(name, Source.Kind.TYPED);
    var said =
        new NoticeContent(
            row.title(), row.text(), null, null, row.day(), row.day(), null, null, null);
    var item = new SourceRow(1, "board-" + source.id(), said, /* hasUid= */ false);
    write(Sources.publish(source, SourceRows.EMPTY.with(List.of(item)), ""));
  }

  void rename(String className, String to) {
    write(ClassRenaming.rename(school, className, to));
  }

  void startNewYear() {
    write(NewYear.start(school, preview -> {}));
  }

  private Optional<StoredNotice> find(String key) {
    return read(tx -> new NoticeStore(tx, school, now().toInstant()).loadKeys(List.of(key)))
        .stream()
        .filter(it -> it.key().equals(key))
        .findFirst();
  }

  /** The school's own or the board's. */
  private Source source(String name) {
    return read(tx -> Source.require(tx, school, name));
  }

  private Source boards(String name, Source.Kind kind) {
    List<String> schools = List.of(school.value());
    return read(tx -> Source.find(tx, school, name))
        .orElse(new Source(UUID.randomUUID(), null, name, kind, ImportChoices.NONE, schools, 0, 0));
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
