package org.asunani.student.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.html.HtmlEscapers;
import com.google.gson.JsonObject;
import java.util.List;
import org.asunani.help.DefaultHelplines;
import org.asunani.help.HelpText;
import org.asunani.help.Helpline;
import org.asunani.student.reply.HelpReply;
import org.asunani.text.Bundled;
import org.asunani.text.Language;
import org.asunani.web.Asset;

/** The page's HTML with a country's helplines in it, so that they need no further request. */
final class HomePage {
  static final String FILE = "page/index.html";

  private HomePage() {}

  static Asset of(String country, String release) {
    String html =
        Bundled.text(FILE)
            .replace("\"/page/", "\"/page/" + release + "/")
            .replace("<!-- plain helpline -->", plainLink(country))
            .replace("\"help in each language\"", helpInEachLanguage(country));
    return new Asset(FILE, html.getBytes(UTF_8));
  }

  /** For a page whose scripts never arrive. A default is a bare number, a bare host or a place. */
  private static String plainLink(String country) {
    List<Helpline> helplines = DefaultHelplines.of(country, Language.ENGLISH);
    Helpline first =
        helplines.stream()
            .filter(line -> line.contact().matches("[\\d -]+|[a-z.]+"))
            .findFirst()
            .orElseThrow();
    String digits = first.contact().replaceAll("\\D", "");
    return "<a class=\"helpline\" href=\"%s\"><span>%s</span><strong>%s</strong></a>"
        .formatted(
            digits.isEmpty() ? "https://" + first.contact() : "tel:" + digits,
            HtmlEscapers.htmlEscaper().escape(first.name()),
            first.contact());
  }

  private static String helpInEachLanguage(String country) {
    var all = new JsonObject();
    for (Language language : Language.values()) {
      var help = new JsonObject();
      help.addProperty("gentleLine", HelpText.gentleLine(language));
      help.add("helplines", HelpReply.withoutSchool(country).helplines(language));
      all.add(language.tag(), help);
    }
    return all.toString().replace("<", "\\u003c");
  }
}
