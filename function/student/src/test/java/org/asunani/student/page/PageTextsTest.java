package org.asunani.student.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.util.Map;
import java.util.TreeMap;
import org.asunani.student.reply.RefusalTexts;
import org.asunani.text.Bundled;
import org.asunani.text.Language;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PageTextsTest {
  @ParameterizedTest
  @EnumSource
  void everyLanguageHasEveryTextWithTheSameBlanks(Language language) {
    Map<String, String> reference = texts(Language.JAPANESE);

    assertThat(texts(language))
        .containsOnlyKeys(reference.keySet())
        .allSatisfy(
            (key, text) -> {
              assertThat(text).as(key).isNotBlank();
              assertThat(text.contains("{}")).as(key).isEqualTo(reference.get(key).contains("{}"));
            });
  }

  @Test
  void easyJapaneseHasNoKanji() {
    assertThat(texts(Language.EASY_JAPANESE).values())
        .allSatisfy(text -> assertThat(text).doesNotContainPattern("\\p{IsHan}"));
  }

  @Test
  void aRefusalIsToldInTheStudentsLanguage() {
    assertThat(RefusalTexts.of("link_gone", Language.PORTUGUESE)).contains("professor");
    assertThat(RefusalTexts.of("link_gone", Language.JAPANESE)).contains("先生");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> RefusalTexts.of("no_such_reason", Language.ENGLISH))
        .withMessageContaining("no_such_reason");
  }

  private static Map<String, String> texts(Language language) {
    JsonObject file =
        JsonParser.parseString(Bundled.text("page/texts/" + language.tag() + ".json"))
            .getAsJsonObject();
    Map<String, String> texts = new TreeMap<>();
    for (String section : file.keySet()) {
      file.getAsJsonObject(section)
          .asMap()
          .forEach((key, text) -> texts.put(section + "/" + key, text.getAsString()));
    }
    return texts;
  }
}
