package org.asunani.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class EventReaderTest {
  @Provide
  Arbitrary<List<String>> events() {
    return Arbitraries.of("a", "水", "🎒", "data:", ":", "{}")
        .list()
        .ofMinSize(1)
        .ofMaxSize(8)
        .map(parts -> String.join("", parts))
        .list()
        .ofMaxSize(8);
  }

  @Provide
  Arbitrary<String> lineEnds() {
    return Arbitraries.of("\n", "\r", "\r\n");
  }

  @Property(seed = "5", tries = 300)
  void eventsAreTheSameWithAnyLineEndingHoweverTheBytesAreSplit(
      @ForAll("events") List<String> events,
      @ForAll("lineEnds") String end,
      @ForAll @IntRange(min = 1, max = 9) int bytesPerRead)
      throws IOException {
    var stream = new StringBuilder();
    events.forEach(data -> stream.append(String.join(end, ": ping", "", "data: " + data, "", "")));

    assertThat(readAll(stream.toString(), bytesPerRead)).isEqualTo(events);
  }

  @Example
  void anEventOfManyShortLinesIsBoundedToo() {
    for (String line : List.of("data: x\n", "data:\n")) {
      assertThatThrownBy(() -> readAll(line.repeat(EventReader.MAX_EVENT_CHARS), 4096))
          .isInstanceOf(BrokenStream.class);
    }
  }

  private static List<String> readAll(String stream, int bytesPerRead) throws IOException {
    InputStream trickle =
        new ByteArrayInputStream(stream.getBytes(UTF_8)) {
          @Override
          public synchronized int read(byte[] into, int offset, int length) {
            return super.read(into, offset, Math.min(length, bytesPerRead));
          }

          @Override
          public synchronized int available() {
            return 0;
          }
        };
    var reader = new EventReader(trickle);
    var events = new ArrayList<String>();
    for (String event = reader.next(); event != null; event = reader.next()) {
      events.add(event);
    }
    return events;
  }
}
