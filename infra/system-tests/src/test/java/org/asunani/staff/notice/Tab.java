package org.asunani.staff.notice;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.asunani.testing.ConsoleUser;
import org.asunani.testing.ConsoleUser.Response;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;

/**
 * A console page, or a part of one, as a browser without scripts has it. Only the fields, options
 * and buttons that the page renders can be used.
 */
final class Tab {
  private final ConsoleUser user;
  private final int status;
  private final Element part;
  private String fileName = "";
  private byte[] file = {};

  private Tab(ConsoleUser user, int status, Element part) {
    this.user = user;
    this.status = status;
    this.part = part;
  }

  static Tab open(ConsoleUser user, String path) {
    return showing(user, user.get(path)).accepted();
  }

  private static Tab showing(ConsoleUser user, Response response) {
    Response page = response;
    if (response.status() == 303) {
      String outcome = response.header("Set-Cookie").replaceFirst(";.*", "");
      page = user.with("Cookie", outcome).get(response.header("Location").replaceFirst("#.*", ""));
    }
    return new Tab(user, page.status(), Jsoup.parse(page.body()).expectFirst("main"));
  }

  String text() {
    return part.text();
  }

  List<Element> all(String selector) {
    return part.select(selector);
  }

  List<String> texts(String selector) {
    return part.select(selector).eachText();
  }

  String value(String name) {
    return valueOf(control(name));
  }

  /** The first card or form that has these words. */
  Tab in(String selector, String words) {
    return new Tab(user, status, first(selector, words, it -> it.text().contains(words)));
  }

  Tab follow(String link) {
    return open(user, first("a", link, it -> it.text().equals(link)).attr("href"));
  }

  /** From names and values in turn. A menu takes an option's value or its label. */
  @CanIgnoreReturnValue
  Tab fill(String... typed) {
    for (int i = 0; i < typed.length; i += 2) {
      Element control = control(typed[i]);
      String value = typed[i + 1];
      if (control.nameIs("select")) {
        control.children().removeAttr("selected");
        new Tab(user, status, control)
            .first("option", value, it -> it.val().equals(value) || it.text().equals(value))
            .attr("selected", true);
      } else {
        control.val(value);
      }
    }
    return this;
  }

  /** Ticks the box whose label has these words. */
  @CanIgnoreReturnValue
  Tab tick(String words) {
    box(words).attr("checked", true);
    return this;
  }

  @CanIgnoreReturnValue
  Tab clear(String words) {
    box(words).removeAttr("checked");
    return this;
  }

  @CanIgnoreReturnValue
  Tab attach(String name, byte[] bytes) {
    first("input[type=file]", "", any -> true);
    fileName = name;
    file = bytes;
    return this;
  }

  /** Presses the button whose label begins so, and fails the test if that is refused. */
  @CanIgnoreReturnValue
  Tab press(String label) {
    return send(label).accepted();
  }

  /** The same, where a refusal is expected. */
  @CanIgnoreReturnValue
  Tab pressInVain(String label) {
    Tab next = send(label);
    assertThat(next.status).as(next.text()).isBetween(400, 499);
    return next;
  }

  private Tab send(String label) {
    Element button = first("button", label, it -> it.text().startsWith(label));
    Element form = button.closest("form");
    List<Element> controls = new ArrayList<>(form.select("input, textarea, select"));
    controls.addAll(
        form.root().select("[form]").stream()
            .filter(it -> it.attr("form").equals(form.id()))
            .toList());
    controls.add(button);
    List<String> fields = new ArrayList<>();
    for (Element control : controls) {
      if (control.hasAttr("name") && !control.is("[type=file], [type=checkbox]:not([checked])")) {
        fields.add(control.attr("name"));
        fields.add(valueOf(control).replaceAll("\r?\n", "\r\n"));
      }
    }
    String action =
        (button.hasAttr("formaction") ? button.attr("formaction") : form.attr("action"))
            .replaceFirst("#.*", "");
    String[] sent = fields.toArray(String[]::new);
    return showing(
        user,
        form.hasAttr("enctype")
            ? user.upload(action, fileName, file, sent)
            : user.post(action, sent));
  }

  private Tab accepted() {
    assertThat(status).as(text()).isEqualTo(200);
    return this;
  }

  private Element box(String words) {
    Element label = first("label", words, it -> it.text().contains(words));
    return label.hasAttr("for")
        ? part.getElementById(label.attr("for"))
        : label.expectFirst("[type=checkbox]");
  }

  private Element control(String name) {
    return first("[name=" + name + "]:not([type=hidden])", "", any -> true);
  }

  private Element first(String selector, String words, Predicate<Element> fits) {
    return part.select(selector).stream()
        .filter(fits)
        .findFirst()
        .orElseThrow(() -> new AssertionError("No " + selector + " " + words + " in: " + text()));
  }

  private static String valueOf(Element control) {
    if (control.nameIs("select")) {
      Element chosen = control.selectFirst("[selected]");
      return (chosen == null ? control.child(0) : chosen).val();
    }
    return control.nameIs("textarea") ? control.wholeText().replaceFirst("^\n", "") : control.val();
  }
}
