package org.asunani.staff.base.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MessageTest {
  private static final Path MESSAGES = Path.of("src/main/resources/staff/messages");

  @Test
  void everyMessageIsInBothLanguagesWithTheSameArguments() throws IOException {
    Map<String, String> lines = lines();

    assertThat(lines).isNotEmpty();
    lines.forEach(
        (key, text) -> {
          assertThat(key).matches(".*\\.(en|ja)");
          String twin = key.substring(0, key.length() - 2) + (key.endsWith(".en") ? "ja" : "en");
          assertThat(lines.keySet()).contains(twin);
          // 2027-28 is 2027年度: Japanese names a year by its beginning alone.
          if (!key.startsWith("school.year.")) {
            assertThat(placeholders(lines.get(twin))).as(key).isEqualTo(placeholders(text));
          }
        });
  }

  @Test
  void everyKeyThatTheCodeOrATemplateNamesExists() throws IOException {
    Set<String> keys = lines().keySet();
    String features =
        keys.stream().map(key -> key.split("\\.")[0]).distinct().collect(Collectors.joining("|"));
    Pattern literal =
        Pattern.compile(
            "\"((?:"
                + features
                + ")\\.(?!(?:css|js|jte|csv|from|smtp\\.[\\w.]+)\")[a-z0-9_.]*[a-z0-9])\"");
    Set<String> named = new TreeSet<>();
    try (Stream<Path> files = Files.walk(Path.of("src/main"))) {
      for (Path file : files.filter(path -> path.toString().matches(".*\\.(java|jte)")).toList()) {
        literal
            .matcher(Files.readString(file))
            .results()
            .forEach(found -> named.add(found.group(1)));
      }
    }

    // A literal may also be the common beginning of the keys for an enum's constants.
    assertThat(named)
        .isNotEmpty()
        .allSatisfy(
            key ->
                assertThat(keys.stream().anyMatch(line -> line.startsWith(key + ".")))
                    .as(key)
                    .isTrue());
  }

  @Test
  void anArgumentStaysAsItIs() {
    assertThat(Message.of("school.unknown", "$1 {0} \\'").in(StaffLanguage.EN))
        .isEqualTo("There is no school $1 {0} \\'.");
  }

  private static Map<String, String> lines() throws IOException {
    Map<String, String> lines = new HashMap<>();
    try (Stream<Path> files = Files.list(MESSAGES)) {
      for (Path file : files.toList()) {
        var properties = new Properties();
        properties.load(new StringReader(Files.readString(file)));
        String feature = file.getFileName().toString().replace("properties", "");
        properties.forEach((key, text) -> lines.put(feature + key, text.toString()));
      }
    }
    return lines;
  }

  private static Set<String> placeholders(String text) {
    return Pattern.compile("\\{\\d}")
        .matcher(text)
        .results()
        .map(found -> found.group())
        .collect(Collectors.toSet());
  }
}
