package org.asunani.staff.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.cloud.functions.HttpRequest;
import com.google.common.base.Splitter;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import com.google.common.io.ByteStreams;
import com.google.common.primitives.Ints;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.asunani.host.FormDecoder;
import org.asunani.staff.base.input.FileText;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.input.Typed;
import org.asunani.staff.base.text.Message;
import org.jspecify.annotations.Nullable;

/** The fields of a query or of a posted form. */
public final class Form {
  private static final int MAX_FORM_BYTES = 512 << 10;

  /** A file of 10 MB, with room for a preview page to carry it back in base 64. */
  private static final int MAX_UPLOAD_BYTES = 15 << 20;

  /** Photos as a phone takes them. Cloud Run would refuse much more, in words of its own. */
  public static final int MAX_ATTACHED_BYTES = 30 << 20;

  /** The most that Cloud Run passes on. */
  private static final int MAX_DISCARDED_BYTES = 32 << 20;

  private static final int MAX_FIELDS = 1000;
  private static final Duration MAX_SENDING_TIME = Duration.ofMinutes(2);

  private final ListMultimap<String, String> fields = ArrayListMultimap.create();
  private final ListMultimap<String, Upload> files = ArrayListMultimap.create();
  private final Set<String> read = new HashSet<>();

  /** A file that was sent. Its name is the sender's text. */
  @SuppressWarnings("ArrayRecordComponent") // Uploads are never compared.
  public record Upload(String name, byte[] bytes) {
    /** As the value of a field, from which {@link Form#files} reads it again. */
    public String carry() {
      return PreviewFlow.carry(bytes) + ":" + name;
    }

    private static Upload carried(String value) {
      String[] parts = value.split(":", 2);
      try {
        return new Upload(parts[parts.length - 1], Base64.getDecoder().decode(parts[0]));
      } catch (IllegalArgumentException e) {
        return new Upload("", new byte[0]); // Refused by whoever reads it.
      }
    }
  }

  Form() {}

  static Form decode(String encoded) {
    var form = new Form();
    try {
      FormDecoder.urlEncoded(encoded, form::add);
    } catch (IllegalArgumentException e) {
      throw Refusal.of(Refusal.Code.INVALID, "console.bad_form");
    }
    return form;
  }

  /** Whether its body may be larger than a plain form's. */
  static boolean isUpload(HttpRequest request, Route.Kind kind) {
    long length = request.getContentLength();
    return kind == Route.Kind.UPLOAD
        || (kind == Route.Kind.FORM_WITH_FILES && (length < 0 || length > MAX_FORM_BYTES));
  }

  static Form read(HttpRequest request, Route.Kind kind, Supplier<Instant> clock) {
    String type = request.getContentType().orElse("");
    int limit = MAX_FORM_BYTES;
    String tooLarge = "console.form_too_large";
    if (kind == Route.Kind.UPLOAD) {
      limit = MAX_UPLOAD_BYTES;
      tooLarge = "console.file_too_large";
    } else if (isUpload(request, kind)) {
      limit = MAX_ATTACHED_BYTES + MAX_FORM_BYTES;
      tooLarge = "attachment.too_much_at_once";
    }
    try {
      var received = new ByteArrayOutputStream();
      copy(request, received, limit + 1, clock);
      byte[] body = received.toByteArray();
      if (body.length > limit) {
        discard(request, clock);
        throw Refusal.of(Refusal.Code.TOO_LARGE, tooLarge);
      }
      if (type.startsWith("multipart/form-data")) {
        return parseMultipart(type, body);
      }
      if (type.startsWith("application/x-www-form-urlencoded")) {
        return decode(new String(body, UTF_8));
      }
    } catch (IOException e) {
      // The sender was too slow, or left.
    }
    throw Refusal.of(Refusal.Code.INVALID, "console.bad_form");
  }

  /** A browser that is still sending shows a broken connection in place of the refusal. */
  static void discard(HttpRequest request, Supplier<Instant> clock) {
    try {
      copy(request, OutputStream.nullOutputStream(), MAX_DISCARDED_BYTES, clock);
    } catch (IOException e) {
      // The refusal is sent all the same.
    }
  }

  /** The host cuts off a sender who stalls. This also cuts off one who trickles. */
  private static void copy(HttpRequest request, OutputStream to, int most, Supplier<Instant> clock)
      throws IOException {
    Instant deadline = clock.get().plus(MAX_SENDING_TIME);
    InputStream body = ByteStreams.limit(request.getInputStream(), most);
    byte[] buffer = new byte[8192];
    for (int read = body.read(buffer); read != -1; read = body.read(buffer)) {
      if (clock.get().isAfter(deadline)) {
        throw new IOException("The body took too long");
      }
      to.write(buffer, 0, read);
    }
  }

  private static Form parseMultipart(String type, byte[] body) throws IOException {
    var form = new Form();
    try {
      for (FormDecoder.Part part : FormDecoder.multipart(type, body, MAX_FIELDS)) {
        if (part.fileName() == null) {
          form.add(part.name(), new String(part.bytes(), UTF_8));
        } else if (!part.fileName().isEmpty()) {
          form.files.put(part.name(), new Upload(part.fileName().replace("\0", ""), part.bytes()));
        }
      }
    } catch (RuntimeException e) {
      throw Refusal.of(Refusal.Code.INVALID, "console.bad_form");
    }
    return form;
  }

  /** Browsers send a line break as CR LF, and PostgreSQL cannot store a NUL. */
  private void add(String name, String value) {
    if (fields.size() == MAX_FIELDS) {
      throw Refusal.of(Refusal.Code.TOO_LARGE, "console.form_too_large");
    }
    fields.put(name, value.replace("\r\n", "\n").replace("\0", ""));
  }

  /** The same for two forms exactly when their fields and files are. */
  HashCode digest() {
    Hasher all = Hashing.sha256().newHasher();
    for (String name : new TreeSet<>(fields.keySet())) {
      fields.get(name).forEach(value -> put(all, name, value.getBytes(UTF_8)));
    }
    for (String name : new TreeSet<>(files.keySet())) {
      files.get(name).forEach(file -> put(all, name + "/" + file.name(), file.bytes()));
    }
    return all.hash();
  }

  private static void put(Hasher all, String name, byte[] value) {
    all.putInt(name.length()).putUnencodedChars(name).putInt(value.length).putBytes(value);
  }

  public boolean has(String name) {
    return fields.containsKey(name);
  }

  /** For fields that another choice has overruled, so that the page does not show them again. */
  public void forget(List<String> names) {
    names.forEach(fields::removeAll);
  }

  /** For a field that only a later step of the form has. */
  public void presume(String name, String value) {
    if (!has(name)) {
      fields.put(name, value);
    }
  }

  /** Whether it was sent, and nothing has asked for its text. */
  boolean isUnread(String name) {
    return has(name) && !read.contains(name);
  }

  /** The last value under that name, or an empty one. */
  public String text(String name) {
    read.add(name);
    return Objects.requireNonNull(Iterables.getLast(fields.get(name), ""));
  }

  public List<String> texts(String name) {
    return List.copyOf(fields.get(name));
  }

  /** For form/checkbox.jte. */
  public boolean checked(String name) {
    return text(name).equals("true");
  }

  public String optionalText(String field, String labelKey, int maxChars) {
    String text = FileText.tidy(text(field));
    return text.isEmpty() ? "" : Typed.text(field, Message.of(labelKey), text, maxChars);
  }

  public String requiredText(String field, String labelKey, int maxChars) {
    return Typed.text(field, Message.of(labelKey), FileText.tidy(text(field)), maxChars);
  }

  public @Nullable LocalDate optionalDay(String field) {
    return text(field).isBlank() ? null : requiredDay(field);
  }

  /** As a browser's date field sends it, which lets a year such as 0027 or 20277 through. */
  public LocalDate requiredDay(String field) {
    return day(field, text(field));
  }

  /** One or more, with spaces between. */
  public List<LocalDate> requiredDays(String field) {
    return Splitter.on(' ').splitToStream(text(field)).map(text -> day(field, text)).toList();
  }

  private static LocalDate day(String field, String typed) {
    String text = Typed.plain(typed);
    try {
      if (text.matches("(19|20)\\d\\d-.*")) {
        return LocalDate.parse(text);
      }
    } catch (DateTimeParseException e) {
      // Refused below.
    }
    throw Refusal.invalid(field, "console.bad_day");
  }

  public <E extends Enum<E>> E choice(String field, String labelKey, Class<E> choices) {
    return Typed.choice(field, Message.of(labelKey), text(field), choices);
  }

  /** For a field that the console fills in itself, such as a page's number. */
  public int number(String field, int otherwise) {
    return Objects.requireNonNullElse(Ints.tryParse(text(field)), otherwise);
  }

  /** An id that is malformed is not found. */
  public UUID id(String field) {
    return uuid(text(field));
  }

  public List<UUID> ids(String field, char separator) {
    return Splitter.on(separator)
        .omitEmptyStrings()
        .splitToStream(text(field))
        .map(Form::uuid)
        .toList();
  }

  private static UUID uuid(String text) {
    try {
      return UUID.fromString(text);
    } catch (IllegalArgumentException e) {
      throw Refusal.of(Refusal.Code.NOT_FOUND, "console.not_found");
    }
  }

  /** Empty where no file was chosen. */
  public Optional<Upload> file(String name) {
    return files.get(name).stream().findFirst();
  }

  /** Those that the page carried under this name, and then those that were chosen. */
  public List<Upload> files(String name) {
    Stream<Upload> carried = texts(name).stream().filter(it -> !it.isEmpty()).map(Upload::carried);
    return Stream.concat(carried, files.get(name).stream()).toList();
  }

  public Upload requireFile(String name) {
    return file(name).orElseThrow(() -> Refusal.invalid(name, "console.choose_file"));
  }
}
