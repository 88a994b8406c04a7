package org.asunani.migration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Hashing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.asunani.db.StartChecks;
import org.asunani.testbed.Login;
import org.asunani.testing.TestDatabase;
import org.asunani.text.Bundled;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every way to today's schema ends in the one that schema.sql shows. */
class SchemaTest {
  private static final Path FUNCTIONS = Path.of("src/main/resources/changelog/functions");
  private static final String HEADER =
      """
      -- The whole schema, for reading. It is generated, never run, and has none of the source's comments.
      -- Tables are changed in src/main/resources/changelog/changes/, and functions and triggers in
      -- src/main/resources/changelog/functions/. CURRENT_USER is the database's owner. To write it again:
      --   mvn test -pl liquibase -am -Dtest=SchemaTest -Dschema.write

      """;

  @AutoClose static final TestDatabase FRESH = TestDatabase.migratedBy(Migrator::migrate);

  static String describe(TestDatabase db) {
    return String.join("\n\n", db.sql(Bundled.text("migration/describe-schema.sql"))) + "\n";
  }

  @Test
  void schemaSqlShowsANewDatabase() throws IOException {
    Path file = Path.of("schema.sql");
    String schema = HEADER + describe(FRESH);
    if (Boolean.getBoolean("schema.write")) {
      Files.writeString(file, schema);
    }
    assertThat(file)
        .as("schema.sql, whose first lines say how to write it again")
        .usingCharset(UTF_8)
        .hasContent(schema);
  }

  @ParameterizedTest
  @EnumSource
  void aReleasedDatabaseOnceMigratedHasTheSchemaOfANewOne(ReleasedDatabase released) {
    try (TestDatabase upgraded = released.upgraded()) {
      assertThat(describe(upgraded)).isEqualTo(describe(FRESH));
    }
  }

  /** The procedures are left: only changesets call them, so they are frozen with those. */
  @Test
  void theFunctionFilesAloneMakeEveryFunctionTriggerAndTheirGrants() {
    try (TestDatabase db = TestDatabase.migratedBy(Migrator::migrate)) {
      db.sql("DROP FUNCTION %s CASCADE".formatted(String.join(", ", functionNames())));
      db.sql("DELETE FROM databasechangelog WHERE filename LIKE 'changelog/functions/%'");

      Migrator.migrate(db.env(Login.OWNER));

      assertThat(describe(db)).isEqualTo(describe(FRESH));
    }
  }

  @Test
  void eachFunctionHasAFileOfItsNameThatRunsOnChangeAndAfterThoseThatItCalls() throws IOException {
    List<String> notYetMade = new ArrayList<>(functionNames());
    List<String> included =
        Pattern.compile("changelog/functions/(\\S+\\.sql)")
            .matcher(Bundled.text("changelog/changelog.yaml"))
            .results()
            .map(path -> path.group(1))
            .toList();
    for (String path : included) {
      String name = path.replaceAll(".*/|\\.sql", "");
      String text = Files.readString(FUNCTIONS.resolve(path));
      assertThat(notYetMade.remove(name)).as("%s is named after a function", path).isTrue();
      assertThat(text.lines().filter(line -> line.startsWith("--changeset")))
          .allMatch(line -> line.contains("runOnChange:true"));
      assertThat(notYetMade)
          .as("the functions that come after %s", path)
          .noneMatch(later -> Pattern.compile("\\b" + later + "\\(").matcher(text).find());
    }
    assertThat(notYetMade).as("functions with no file in changelog.yaml").isEmpty();
    try (var files = Files.walk(FUNCTIONS)) {
      assertThat(files.filter(Files::isRegularFile)).hasSameSizeAs(included);
    }
  }

  /** The migrator tells a newer release's functions from its own by the version alone. */
  @Test
  void functionsAndTriggersChangeOnlyWithTheSchemaVersion() {
    String schema = describe(FRESH);
    String functions = schema.substring(schema.indexOf("CREATE OR REPLACE"));
    List<String> triggers = schema.lines().filter(l -> l.startsWith("CREATE TRIGGER")).toList();
    String hash = Hashing.sha256().hashString(functions + triggers, UTF_8).toString();
    List<String> versions =
        Bundled.text("migration/versions.txt").lines().filter(l -> !l.startsWith("#")).toList();

    assertThat(versions)
        .as("versions.txt. Raise StartChecks.SCHEMA_VERSION, and add a line with it and this hash")
        .endsWith(StartChecks.SCHEMA_VERSION + " " + hash.substring(0, 16));
    assertThat(versions.stream().map(line -> Integer.valueOf(line.replaceAll(" .*", ""))))
        .isSorted()
        .doesNotHaveDuplicates();
  }

  private static List<String> functionNames() {
    return FRESH.sql(
        "SELECT proname FROM pg_proc WHERE pronamespace = 'public'::regnamespace AND prokind = 'f'");
  }
}
