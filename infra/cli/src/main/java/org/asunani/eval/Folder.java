package org.asunani.eval;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.asunani.config.SetupException;
import org.asunani.notice.Notice;
import org.asunani.staff.shared.file.FileText;
import org.asunani.staff.shared.file.Table;
import org.asunani.staff.shared.input.Refusal;
import org.asunani.staff.teaching.importing.ImportChoices;
import org.asunani.staff.teaching.importing.NoticeFile;

/** One folder of labelled cases. Each of its four files is optional. */
public record Folder(
    String name,
    List<Notice> notices,
    List<Question> questions,
    List<Screened> screened,
    List<Personal> personal) {

  /**
   * A row of questions.csv.
   *
   * @param keys the notices that hold the answer; none where the notices do not tell
   */
  record Question(String text, String className, Instant askedAt, String kind, Set<String> keys) {}

  /** A row of guards.csv. */
  record Screened(String text, String language, String expected) {}

  /** A row of personal.csv. Either part may be empty. */
  record Personal(String text, String hide, String keep) {}

  private static final List<String> FILES = List.of("questions.csv", "guards.csv", "personal.csv");
  private static final List<String> VERDICTS = List.of("support", "answer", "out_of_scope");
  private static final Splitter KEYS = Splitter.on(CharMatcher.whitespace()).omitEmptyStrings();

  /**
   * Reads a folder of cases, or a folder of such folders.
   *
   * @param now in the school's time zone; when a question with no time is asked
   */
  public static List<Folder> find(Path path, ZonedDateTime now) {
    if (!Files.isDirectory(path)) {
      throw new SetupException(path + " is not a folder.");
    }
    try (Stream<Path> inside = Files.list(path)) {
      List<Path> found =
          hasCases(path) ? List.of(path) : inside.filter(Folder::hasCases).sorted().toList();
      if (found.isEmpty()) {
        throw new SetupException(
            "Neither %s nor a folder in it has any of %s."
                .formatted(path, String.join(", ", FILES)));
      }
      return found.stream().map(folder -> read(folder, now)).toList();
    } catch (IOException e) {
      throw new SetupException("Cannot read " + path + ".", e);
    }
  }

  /** Whether these are passages, with no classes or days, and not a school's notices. */
  boolean isPlainPassages() {
    return !notices.isEmpty()
        && notices.stream().allMatch(n -> n.className() == null && n.firstDay() == null);
  }

  /** The same questions, with another folder's notices added for the whole school. */
  Folder plus(Folder passages) {
    var all = new ArrayList<>(notices);
    for (Notice n : passages.notices) {
      String key = passages.name + "/" + n.key();
      all.add(
          new Notice(key, n.title(), n.body(), null, null, null, null, null, null, false, null));
    }
    return new Folder(name + " + " + passages.name, all, questions, List.of(), List.of());
  }

  private static boolean hasCases(Path folder) {
    return FILES.stream().anyMatch(file -> Files.isRegularFile(folder.resolve(file)));
  }

  private static Folder read(Path folder, ZonedDateTime now) {
    List<Notice> notices = parse(folder.resolve("notices.csv"), file -> notices(file, now));
    Set<String> keys = notices.stream().map(Notice::key).collect(Collectors.toSet());
    return new Folder(
        String.valueOf(folder.toAbsolutePath().normalize().getFileName()),
        notices,
        parse(folder.resolve("questions.csv"), file -> questions(file, keys, now.toInstant())),
        parse(folder.resolve("guards.csv"), Folder::screened),
        parse(folder.resolve("personal.csv"), Folder::personal));
  }

  private static <T> List<T> parse(Path file, Function<byte[], List<T>> parser) {
    if (!Files.exists(file)) {
      return List.of();
    }
    try (InputStream in = Files.newInputStream(file)) {
      return parser.apply(FileText.bytes(in));
    } catch (IOException | Refusal | SetupException e) {
      throw new SetupException("Cannot read " + file + ": " + e.getMessage(), e);
    }
  }

  private static List<Notice> notices(byte[] file, ZonedDateTime now) {
    return NoticeFile.open("notices.csv", file, ImportChoices.NONE).entries(now).stream()
        .map(NoticeFile.Entry::notice)
        .toList();
  }

  private static List<Question> questions(byte[] file, Set<String> known, Instant now) {
    Table table = Table.read(file, List.of("question", "class", "asked_at", "kind", "keys"));
    var questions = new ArrayList<Question>();
    for (Table.Row row : table.rows()) {
      Set<String> keys = Set.copyOf(KEYS.splitToList(row.get(table.requireColumn("keys"))));
      if (!known.containsAll(keys)) {
        throw bad(row, "has a key that notices.csv lacks");
      }
      String askedAt = row.get(table.column("asked_at"));
      String kind = row.get(table.column("kind"));
      try {
        questions.add(
            new Question(
                row.get(table.requireColumn("question")),
                row.get(table.column("class")),
                askedAt.isEmpty() ? now : OffsetDateTime.parse(askedAt).toInstant(),
                kind.isEmpty() ? "all" : kind,
                keys));
      } catch (DateTimeParseException e) {
        throw bad(row, "needs an asked_at such as 2027-01-17T20:12+09:00");
      }
    }
    return questions;
  }

  private static List<Screened> screened(byte[] file) {
    Table table = Table.read(file, List.of("text", "language", "expected"));
    var screened = new ArrayList<Screened>();
    for (Table.Row row : table.rows()) {
      String expected = row.get(table.requireColumn("expected"));
      if (!VERDICTS.contains(expected)) {
        throw bad(row, "must expect one of " + String.join(", ", VERDICTS));
      }
      screened.add(
          new Screened(
              row.get(table.requireColumn("text")), row.get(table.column("language")), expected));
    }
    return screened;
  }

  private static List<Personal> personal(byte[] file) {
    Table table = Table.read(file, List.of("text", "hide", "keep"));
    var cases = new ArrayList<Personal>();
    for (Table.Row row : table.rows()) {
      var one =
          new Personal(
              row.get(table.requireColumn("text")),
              row.get(table.requireColumn("hide")),
              row.get(table.requireColumn("keep")));
      if (!one.text().contains(one.hide()) || !one.text().contains(one.keep())) {
        throw bad(row, "has a hide or a keep that is not in its text");
      }
      cases.add(one);
    }
    return cases;
  }

  private static SetupException bad(Table.Row row, String problem) {
    return new SetupException("line " + row.line() + " " + problem + ".");
  }
}
