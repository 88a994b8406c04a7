package org.asunani.day;

import static org.assertj.core.api.Assertions.assertThat;
import static org.asunani.text.Language.PORTUGUESE;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A family would act on the name, and could not read the word that takes it back. */
class QualifiersTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "プール（ちゅうし）",
        "水泳（見学）",
        "学級（閉鎖）",
        "給食　終了",
        "上ばき（もちかえり）",
        "弁当（きぼうしゃ）",
        "絵の具（らいしゅう）",
        "水着（はれ）",
        "水筒　ー",
        "弁当－",
        "弁当0",
        "タブレット（回収）",
        "Swimming kit (Thu)",
        "Packed lunch (Year 5)"
      })
  void whatIsCalledOffOrMeantForOthersStaysAsWritten(String written) {
    assertThat(FixedNames.of(written, written, PORTUGUESE))
        .isEqualTo(new FixedNames(List.of(written), written));
  }
}
