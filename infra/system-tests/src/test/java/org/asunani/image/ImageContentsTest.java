package org.asunani.image;

import static org.assertj.core.api.Assertions.assertThat;
import static org.asunani.image.Rendered.CHECKOUT;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.asunani.bench.Program;
import org.asunani.cli.Asunani;
import org.asunani.emulator.VertexEmulator;
import org.asunani.local.LocalConsole;
import org.junit.jupiter.api.Test;

/** Each case names a class, so that renaming or dropping it cannot make the case pass. */
class ImageContentsTest {
  @Test
  void noImageHoldsWhatIsOnlyForADevelopersMachine() throws IOException {
    // The benchmark and the fault run are part of the asunani command's module.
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

  private static List<Program> programsWith(Class<?> type) throws IOException {
    List<Program> holders = new ArrayList<>();
    for (Program program : Program.values()) {
      List<URL> classpath = new ArrayList<>();
      for (Path entry : program.classpath(CHECKOUT)) {
        classpath.add(entry.toUri().toURL());
      }
      try (var image = new URLClassLoader(classpath.toArray(URL[]::new), null)) {
        if (image.findResource(type.getName().replace('.', '/') + ".class") != null) {
          holders.add(program);
        }
      }
    }
    return holders;
  }
}
