package org.asunani.cli;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.lifecycle.leaving.AttachmentExport;
import org.asunani.staff.lifecycle.leaving.Export;
import org.asunani.staff.lifecycle.leaving.Export.CsvFile;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "export",
    description =
        "Write a school's classes, staff, notices, timetables and closures as CSV, and its originals as ZIP.")
final class ExportCommand extends StaffCommand.InSchool {
  @Parameters(index = "1", paramLabel = "DIR", description = "It is made if it does not exist.")
  Path folder;

  @Option(
      names = "--as",
      paramLabel = "ID",
      description = "The ID that the school has where the files will be imported.")
  @Nullable String otherId;

  @Option(names = "--overwrite", description = "Replace an earlier export in DIR.")
  boolean overwrite;

  @Override
  void run() {
    SchoolId as = otherId == null ? school() : School.parseId(otherId);
    List<CsvFile> files =
        read(
            school(),
            tx -> {
              School school = School.require(tx, school());
              return Stream.concat(
                      Stream.of(Export.roster(tx, school, as)),
                      Export.content(tx, school, now()).stream())
                  .toList();
            });
    try {
      Files.createDirectories(folder);
      List<Path> earlier = earlierExport();
      if (!earlier.isEmpty() && !overwrite) {
        fail(earlier.get(0) + " exists. Use --overwrite to replace it, or name another folder.");
        return;
      }
      write(files, earlier);
    } catch (IOException e) {
      fail("Cannot write to the folder " + folder + ": " + e);
      return;
    }
    err().println("Exported " + school() + ". To import it, run in " + folder + ":");
    files.forEach(file -> err().println("  asunani " + importing(file, as) + " " + file.name()));
  }

  private List<Path> earlierExport() throws IOException {
    try (Stream<Path> all = Files.list(folder)) {
      return all.filter(path -> Export.isFileName(String.valueOf(path.getFileName())))
          .sorted()
          .toList();
    }
  }

  /** The earlier export goes only once all of this one is on the disk, and then goes whole. */
  private void write(List<CsvFile> files, List<Path> earlier) throws IOException {
    for (CsvFile file : files) {
      Files.writeString(unfinished(file.name()), file.text());
    }
    List<String> names = new ArrayList<>(files.stream().map(CsvFile::name).toList());
    AttachmentExport zip = read(school(), tx -> AttachmentExport.of(tx, school())).orElse(null);
    if (zip != null) {
      try (var out =
          new BufferedOutputStream(Files.newOutputStream(unfinished(AttachmentExport.NAME)))) {
        zip.write(file -> read(school(), tx -> file.read(tx, school())), out);
      }
      names.add(AttachmentExport.NAME);
    }
    for (Path path : earlier) {
      Files.delete(path);
    }
    for (String name : names) {
      out().println(Files.move(unfinished(name), folder.resolve(name)));
    }
  }

  private Path unfinished(String name) {
    return folder.resolve(name + ".unfinished");
  }

  private static String importing(CsvFile file, SchoolId school) {
    return switch (file.part()) {
      case ROSTER -> "roster import";
      case NOTICES -> "notice import " + school;
      case TIMETABLE -> "timetable import " + school;
      case CLOSURES -> "closure import " + school;
    };
  }
}
