package org.asunani.staff.files.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.asunani.staff.base.input.Refusal;
import org.asunani.testing.OwnJvm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TableMemoryTest {
  @Test
  void filesPastABoundAreRefusedInASmallHeap(@TempDir Path folder) throws Exception {
    Files.writeString(folder.resolve("0"), "a,".repeat(5_000_000));
    Files.writeString(folder.resolve("1"), ("a,".repeat(250) + "\n").repeat(19_000));
    Files.write(folder.resolve("2"), workbook(1, () -> rows(30_000, "A") + "</sheetData>"));
    Files.write(folder.resolve("3"), workbook(6, () -> rows(19_000, "IV") + "</sheetData>"));
    String merge = "<mergeCell ref=\"A1:A19000\"/>";
    Files.write(
        folder.resolve("4"),
        workbook(1, () -> rows(19_000, "A") + "</sheetData>" + merge.repeat(2_000)));

    assertThat(OwnJvm.outputOf(SmallHeap.class, folder, "-Xmx192m"))
        .containsSubsequence(
            "over a million characters",
            "too many cells",
            "more than 20000 rows",
            "unpacks to more than 50 MB",
            "unpacks to more than 50 MB");
  }

  static final class SmallHeap {
    private SmallHeap() {}

    public static void main(String[] folder) throws IOException {
      for (int i = 0; i < 5; i++) {
        try {
          Table.read(Files.readAllBytes(Path.of(folder[0], String.valueOf(i))), List.of("title"));
        } catch (Refusal refusal) {
          System.out.println(refusal.getMessage());
        }
      }
    }
  }

  private static String rows(int count, String column) {
    var random = new Random(1);
    return IntStream.rangeClosed(1, count)
        .mapToObj(
            row ->
                "<row><c r=\"" + column + row + "\"><v>" + random.nextInt(999) + "</v></c></row>")
        .collect(Collectors.joining());
  }

  /** An empty workbook, with this after the start of each sheet's data. */
  private static byte[] workbook(int sheets, Supplier<String> data) throws IOException {
    var empty = new ByteArrayOutputStream();
    try (var book = new XSSFWorkbook()) {
      IntStream.range(0, sheets).forEach(i -> book.createSheet());
      book.write(empty);
    }
    var file = new ByteArrayOutputStream();
    try (var in = new ZipInputStream(new ByteArrayInputStream(empty.toByteArray()));
        var out = new ZipOutputStream(file)) {
      for (ZipEntry part = in.getNextEntry(); part != null; part = in.getNextEntry()) {
        out.putNextEntry(new ZipEntry(part.getName()));
        out.write(
            part.getName().contains("worksheets/")
                ? ("<worksheet><sheetData>" + data.get() + "</worksheet>").getBytes(UTF_8)
                : in.readAllBytes());
      }
    }
    return file.toByteArray();
  }
}
