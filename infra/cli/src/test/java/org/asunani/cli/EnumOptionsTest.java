package org.asunani.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import org.asunani.staff.files.NoticeColumn;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class EnumOptionsTest {
  @Test
  void givesWhatWasTypedInTheEnumsOrderEvenIfItIsEmpty() {
    var columns =
        new EnumOptions<NoticeColumn>()
            .with(NoticeColumn.YEAR_GROUP, "HEADER", "Year groups.")
            .with(NoticeColumn.BODY, "HEADER", "Texts.")
            .with(NoticeColumn.TITLE, "HEADER", "Titles.");

    new CommandLine(columns).parseArgs("--year-group", "", "--title", "Event");

    assertThat(columns.given())
        .containsExactly(entry(NoticeColumn.TITLE, "Event"), entry(NoticeColumn.YEAR_GROUP, ""));
  }
}
