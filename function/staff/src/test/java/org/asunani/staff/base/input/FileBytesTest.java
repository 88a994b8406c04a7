package org.asunani.staff.base.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileBytesTest {
  @ParameterizedTest
  @ValueSource(strings = {"1年", "全校", "Café", "５"})
  void utf8IsReadHoweverLittleOfItIsNotAscii(String word) {
    String text = "key,title,class,date\na,Zoo,1-A,\ny,Camp," + word + ",\n";
    assertThat(FileBytes.decode(text.getBytes(UTF_8))).isEqualTo(text);
  }
}
