package org.asunani.local;

import static org.asunani.config.Setting.ASUNANI_DB_URL;

import com.google.common.collect.Maps;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Function;
import java.util.function.Supplier;
import org.asunani.config.Env;
import org.asunani.config.Setting;
import org.asunani.config.SetupException;
import org.asunani.testbed.Login;

/** Where {@code asunani local} keeps its database, and tells other commands how to reach it. */
public record DataFolder(Path path) {
  private static final String KEPT = "kept.properties";
  private static final String RUNNING = "running.properties";
  private static final List<Setting> SHARED_WITH_COMMANDS =
      List.of(
          Setting.ASUNANI_PUBLIC_URL,
          Setting.ASUNANI_CURRENCY,
          Setting.ASUNANI_USD_RATE,
          Setting.ASUNANI_MODEL_PROVIDER,
          Setting.ASUNANI_MODEL,
          Setting.ASUNANI_MODEL_LOCATION,
          Setting.ASUNANI_MODEL_URL,
          Setting.ASUNANI_MAX_PROMPT_BYTES,
          Setting.ASUNANI_MAX_OUTPUT_TOKENS,
          Setting.GOOGLE_CLOUD_PROJECT,
          Setting.VERTEX_EMULATOR_HOST,
          Setting.ASUNANI_STUDENT_DB_USER,
          Setting.ASUNANI_STAFF_DB_USER,
          Setting.ASUNANI_RENDER_DB_USER);

  /** The given settings if they name a database; otherwise, beneath them, the running local's. */
  public Env settingsFor(Login login, Env env) {
    if (env.optional(ASUNANI_DB_URL).isPresent()) {
      return env;
    }
    Properties running = read(RUNNING);
    if (Optional.ofNullable(running.getProperty("pid"))
        .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)))
        .isEmpty()) {
      throw new SetupException(
          "%s is not set, and 'asunani local' is not running on %s. Set it, start that, or name another folder with --data."
              .formatted(ASUNANI_DB_URL, path));
    }
    String url = running.getProperty(login.name(), "");
    running.putAll(env.asMap());
    return new Env(Maps.fromProperties(running)).with(ASUNANI_DB_URL, url);
  }

  /** Takes the folder for this process, until the result is closed or the process dies. */
  AutoCloseable claim() throws IOException {
    Files.createDirectories(path);
    var lock =
        FileChannel.open(path.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    if (lock.tryLock() == null) {
      lock.close();
      throw new SetupException(
          "'asunani local' is already running on %s. Stop it, or name another folder with --data."
              .formatted(path));
    }
    return () -> {
      Files.deleteIfExists(path.resolve(RUNNING));
      lock.close();
    };
  }

  void announce(Env env, Function<Login, String> databaseUrl) {
    var running = new Properties();
    running.put("pid", Long.toString(ProcessHandle.current().pid()));
    for (Login login : Login.values()) {
      running.put(login.name(), databaseUrl.apply(login));
    }
    for (Setting setting : SHARED_WITH_COMMANDS) {
      env.optional(setting).ifPresent(value -> running.put(setting.name(), value));
    }
    write(RUNNING, running);
  }

  Optional<String> recall(String name) {
    return Optional.ofNullable(read(KEPT).getProperty(name));
  }

  void keep(String name, String value) {
    Properties kept = read(KEPT);
    kept.put(name, value);
    write(KEPT, kept);
  }

  /** The value from an earlier run, or else a new one, which is kept. */
  String recallOrKeep(String name, Supplier<String> fresh) {
    String value = recall(name).orElseGet(fresh);
    keep(name, value);
    return value;
  }

  private Properties read(String file) {
    var properties = new Properties();
    if (Files.exists(path.resolve(file))) {
      try (Reader in = Files.newBufferedReader(path.resolve(file))) {
        properties.load(in);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return properties;
  }

  /** Whole or not at all, and, being a temporary file at first, readable by its owner alone. */
  private void write(String file, Properties properties) {
    try {
      Path draft = Files.createTempFile(path, file, null);
      try (Writer out =
          Files.newBufferedWriter(draft, StandardOpenOption.WRITE, StandardOpenOption.SYNC)) {
        properties.store(out, null);
      }
      Files.move(draft, path.resolve(file), StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
