package org.asunani.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("browser")
class BrowserTest {
  @Test
  void itsChecksFailOnABadPageUnderAStrictPolicy() {
    try (var browser = Browser.start()) {
      browser.open(
          """
          data:text/html,<meta http-equiv="Content-Security-Policy" content="default-src 'none'">\
          <script>1</script><input size="500">\
          """);

      assertThat(browser.consoleErrors()).singleElement().asString().contains("Security Policy");
      assertThatThrownBy(browser::assertAccessible).hasMessageContaining("label at input");
      assertThatThrownBy(browser::assertNoSidewaysScroll).hasMessageContaining("sideways");
    }
  }
}
