package org.asunani.staff.files.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.asunani.staff.base.input.FileText;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileTextTest {
  @ParameterizedTest
  @ValueSource(strings = {"1年", "全校", "Café", "５"})
  void utf8IsReadHoweverLittleOfItIsNotAscii(String word) {
    String text = "key,title,class,date\na,Zoo,1-A,\ny,Camp," + word + ",\n";
    assertThat(FileText.decode(text.getBytes(UTF_8))).isEqualTo(text);
  }
}
