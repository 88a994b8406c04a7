package org.asunani.staff.files.document;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.asunani.staff.base.input.Refusal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DocumentBoundsTest {
  /** Runs in a process of its own, with a small heap. */
  public static void main(String[] files) throws IOException {
    for (String file : files) {
      try {
        System.out.println(
            "read " + Documents.read(file, Files.readAllBytes(Path.of(file))).size());
      } catch (Refusal e) {
        System.out.println(e.code());
      }
    }
  }

  @Test
  void inputPastABoundIsRefusedInASmallHeap(@TempDir Path folder) throws Exception {
    String event = "BEGIN:VEVENT\nSUMMARY:A\nDTSTART:20270120\n";
    String tallCell = "<tr><tc><vMerge/></tc><tc><p><r><t>x</t></r></p></tc></tr>";
    Map<String, byte[]> files =
        Map.of(
            "text.docx", Documents.word("<p><r><t>" + "x".repeat(15_000_000) + "</t></r></p>"),
            "padding.docx", Documents.word("<a/>".repeat(6_000_000)),
            "cells.docx", Documents.word("<tbl><tr>" + "<tc/>".repeat(2_000_000) + "</tr></tbl>"),
            "merged.docx",
                Documents.word(
                    "<tbl><tr><tc><p><r><t>"
                        + "y".repeat(100)
                        + "</t></r></p></tc></tr>"
                        + tallCell.repeat(50_000)
                        + "</tbl>"),
            "deep.docx", Documents.word("<tbl><tr><tc>".repeat(100_000)),
            "events.ics", calendar((event + "END:VEVENT\n").repeat(150_000)),
            "lines.ics", calendar(event + "UID:\n".repeat(2_000_000) + "END:VEVENT\n"),
            "rules.ics", calendar(event + "RRULE:FREQ=DAILY\n".repeat(100_000) + "END:VEVENT\n"),
            "pasted.txt", "A line of prose\n".repeat(600_000).getBytes(UTF_8),
            "letters.pdf",
                PdfTextTest.bytes(
                    PdfTextTest.pdf(1, "BT /F1 1 Tf " + "(abcdefghij) Tj ".repeat(11_000) + "ET")));
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx128m",
                "-XX:+ExitOnOutOfMemoryError",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                getClass().getName()));
    for (Map.Entry<String, byte[]> file : files.entrySet()) {
      command.add(Files.write(folder.resolve(file.getKey()), file.getValue()).toString());
    }
    Path output = folder.resolve("output");
    Process reader =
        new ProcessBuilder(command)
            .redirectOutput(output.toFile())
            .redirectError(folder.resolve("errors").toFile())
            .start();
    try {
      assertThat(reader.waitFor(5, TimeUnit.MINUTES)).isTrue();
    } finally {
      reader.destroyForcibly();
    }

    assertThat(Files.readAllLines(output))
        .as("%s %s", files.keySet(), Files.readString(folder.resolve("errors")))
        .hasSize(files.size())
        .containsOnly("TOO_LARGE");
  }

  private static byte[] calendar(String events) {
    return ("BEGIN:VCALENDAR\n" + events + "END:VCALENDAR").getBytes(UTF_8);
  }
}
