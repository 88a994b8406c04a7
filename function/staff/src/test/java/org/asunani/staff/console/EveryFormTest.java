package org.asunani.staff.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a new form must not forget, checked in every template. */
class EveryFormTest {
  private static final Pattern FORM = Pattern.compile("(?s)<form\\s.*?</form>");
  private static final Pattern POSTS = Pattern.compile("(?i)method=[\"']?post");

  /** A control that is filled in from something other than a constant or the day's date. */
  private static final Pattern SHOWS_WHAT_IS_STORED =
      Pattern.compile(
          "\\b(?:value|checked|chosen) = (?!\"|true|false|today)|<textarea"
              + "|<input (?!type=\"hidden\")[^>]*(?:value|checked)=\"\\$");

  private static final Pattern SAYS_WHAT_IT_SHOWED =
      Pattern.compile(
          "beganFrom\\(|timetable\\.grid\\(|BEGAN_FROM|name=\"shown\"|(?i:fingerprint)");

  private static final String EXCUSE = "<%-- Needs no fingerprint: ";

  private record PostingForm(Path template, String source) {}

  @Test
  void everyFormThatPostsCarriesAToken() throws IOException {
    assertThat(
            forms().stream()
                .filter(form -> !form.source().contains("@template.form.once()"))
                .map(PostingForm::template))
        .as("templates with a form that lacks @template.form.once()")
        .isEmpty();
  }

  @Test
  void everyFormThatEditsSaysWhatItShowed() throws IOException {
    List<PostingForm> editing =
        forms().stream()
            .filter(form -> SHOWS_WHAT_IS_STORED.matcher(form.source()).find())
            .toList();

    assertThat(editing).hasSizeGreaterThan(8);
    assertThat(
            editing.stream()
                .filter(form -> !SAYS_WHAT_IT_SHOWED.matcher(form.source()).find())
                .filter(form -> !form.source().contains(EXCUSE))
                .map(PostingForm::template))
        .as("templates with a form that has neither form/beganFrom.jte nor '%s…'", EXCUSE)
        .isEmpty();
  }

  private static List<PostingForm> forms() throws IOException {
    List<PostingForm> forms = new ArrayList<>();
    try (Stream<Path> files = Files.walk(Path.of("src/main/jte"))) {
      for (Path template : files.filter(Files::isRegularFile).toList()) {
        FORM.matcher(Files.readString(template))
            .results()
            .filter(form -> POSTS.matcher(form.group()).find())
            .forEach(form -> forms.add(new PostingForm(template, form.group())));
      }
    }
    assertThat(forms).hasSizeGreaterThan(20);
    return forms;
  }
}
