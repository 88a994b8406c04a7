package org.asunani.image;

import static org.assertj.core.api.Assertions.assertThat;
import static org.asunani.image.Rendered.CHECKOUT;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import java.io.IOException;
import java.lang.module.ModuleDescriptor.Version;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.asunani.bench.BenchCommand;
import org.asunani.bench.Program;
import org.asunani.cli.Asunani;
import org.asunani.emulator.VertexEmulator;
import org.asunani.host.FunctionHost;
import org.asunani.local.LocalConsole;
import org.eclipse.jetty.http.HttpParser;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.util.Jetty;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each case names a class, so that renaming or dropping it cannot make the case pass. */
class ImageContentsTest {
  @Test
  void noImageHoldsWhatIsOnlyForADevelopersMachine() throws IOException {
    assertThat(programsWith(BenchCommand.class)).isEmpty();
    assertThat(programsWith(Asunani.class)).isEmpty();
    assertThat(programsWith(VertexEmulator.class)).isEmpty();
    assertThat(programsWith(LocalConsole.class)).isEmpty();
    assertThat(programsWith(io.zonky.test.db.postgres.embedded.EmbeddedPostgres.class)).isEmpty();
  }

  @Test
  void onlyTheMigrationHasLiquibase() throws IOException {
    assertThat(programsWith(liquibase.Liquibase.class)).containsExactly(Program.MIGRATE);
  }

  @Test
  void onlyTheStaffImageHasFileParsers() throws IOException {
    for (Class<?> parser :
        List.of(
            org.apache.commons.csv.CSVParser.class,
            org.apache.poi.ss.usermodel.Workbook.class,
            org.apache.pdfbox.Loader.class,
            net.coobird.thumbnailator.Thumbnails.class,
            net.fortuna.ical4j.data.CalendarBuilder.class)) {
      assertThat(programsWith(parser)).containsExactly(Program.STAFF, Program.SWEEP);
    }
  }

  @Test
  void everyImageCanReachCloudSql() throws Exception {
    for (Program program : Program.values()) {
      String url = Rendered.GEMINI.environment(program).get("ASUNANI_DB_URL");
      String factory = org.postgresql.Driver.parseURL(url, null).getProperty("socketFactory");
      assertThat(programsWith(Class.forName(factory, false, getClass().getClassLoader())))
          .contains(program);
    }
  }

  @Test
  void onlyTheFunctionsHaveAnHttpServer() throws IOException {
    for (Class<?> server : List.of(FunctionHost.class, Server.class)) {
      assertThat(programsWith(server))
          .containsExactly(Program.STUDENT, Program.STAFF, Program.SWEEP, Program.RENDER);
    }
  }

  /** Earlier ones let a request be smuggled (CVE-2026-19203). */
  @ParameterizedTest
  @EnumSource(names = {"STUDENT", "STAFF"})
  void jettyIsAtLeast12_1_12(Program program) throws Exception {
    try (URLClassLoader image = loaderOf(program)) {
      for (Class<?> part : List.of(Server.class, HttpParser.class, Content.class, Jetty.class)) {
        String version = image.loadClass(part.getName()).getPackage().getImplementationVersion();
        assertThat(Version.parse(version)).isGreaterThanOrEqualTo(Version.parse("12.1.12"));
      }
    }
  }

  /** Otherwise the order of the class path would decide which copy runs. */
  @ParameterizedTest
  @EnumSource
  void noClassIsInAnImageTwice(Program program) throws IOException {
    ListMultimap<String, Path> holders = ArrayListMultimap.create();
    for (Path entry : program.classpath(CHECKOUT)) {
      try (FileSystem jar = Files.isDirectory(entry) ? null : FileSystems.newFileSystem(entry)) {
        Path root = jar == null ? entry : jar.getPath("/");
        try (Stream<Path> files = Files.walk(root)) {
          files
              .map(file -> root.relativize(file).toString())
              .filter(name -> name.endsWith(".class") && !name.endsWith("module-info.class"))
              .forEach(name -> holders.put(name, entry));
        }
      }
    }
    assertThat(holders.containsKey("com/google/gson/Gson.class")).isTrue();
    assertThat(Maps.filterValues(holders.asMap(), entries -> entries.size() > 1)).isEmpty();
  }

  private static List<Program> programsWith(Class<?> type) throws IOException {
    List<Program> holders = new ArrayList<>();
    for (Program program : Program.values()) {
      try (URLClassLoader image = loaderOf(program)) {
        if (image.findResource(type.getName().replace('.', '/') + ".class") != null) {
          holders.add(program);
        }
      }
    }
    return holders;
  }

  private static URLClassLoader loaderOf(Program program) throws IOException {
    List<URL> classpath = new ArrayList<>();
    for (Path entry : program.classpath(CHECKOUT)) {
      classpath.add(entry.toUri().toURL());
    }
    return new URLClassLoader(classpath.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
  }
}
