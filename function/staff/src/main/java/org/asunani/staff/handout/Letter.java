package org.asunani.staff.handout;

import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.asunani.config.ModelInUse;
import org.asunani.db.Tx;
import org.asunani.help.DefaultHelplines;
import org.asunani.help.Helpline;
import org.asunani.staff.base.tenant.Languages;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.base.text.Words;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.lifecycle.retention.Retention;
import org.asunani.staff.safeguarding.Helplines;
import org.asunani.staff.school.member.Members;
import org.asunani.text.Language;

/**
 * What a school tells guardians, from its settings as they are now. It has no class link, since a
 * letter travels further than a classroom's wall.
 *
 * @param cautions for whoever prints it, and not printed
 */
public record Letter(
    Words words, List<Section> sections, List<Helpline> helplines, List<Message> cautions) {

  /** A heading and its one paragraph. */
  public record Section(String heading, String text) {}

  /** The model is empty if either the deployment or the school runs without one. */
  static Letter read(Tx tx, School school, Optional<ModelInUse> model, Words words, Instant now) {
    Language language = Language.nearest(words.language().tag());
    List<Helpline> own = Helplines.of(tx, school.id());
    List<Helpline> helplines = DefaultHelplines.shown(own, school.country(), language);

    if (model.isEmpty()) {
      return new Letter(words, withoutModel(school, words), helplines, List.of());
    }

    boolean guarded = Members.schoolsWith(tx, Role.SAFEGUARDING).contains(school.id());
    Retention retention = Retention.read(tx);
    List<Section> sections =
        List.of(
            section(words, "letter.what", words.of("letter.answers"), languages(school, words)),
            section(
                words, "letter.sent", words.of("letter.masked"), words.of(recipient(model.get()))),
            section(
                words,
                "letter.kept",
                words.of("letter.questions", questionsKept(school)),
                words.of("letter.ledger"),
                words.of("letter.device"),
                words.of("letter.cookie")),
            section(
                words,
                "letter.help",
                words.of(guarded ? "letter.guarded" : "letter.unguarded"),
                words.of("letter.admins"),
                words.of(
                    retention.applies(now) ? "letter.calls" : "letter.calls_not_yet",
                    words.number(retention.helpCallDays())),
                words.of("letter.no_rescue")));
    List<Message> cautions = new ArrayList<>();
    if (model.get().isGemini()) {
      cautions.add(Message.of("letter.caution.age"));
    }
    if (!guarded) {
      cautions.add(Message.of("letter.caution.unguarded"));
    }
    return new Letter(words, sections, helplines, cautions);
  }

  /** Such a school has no question box, so nothing that a student types is kept or reported. */
  private static List<Section> withoutModel(School school, Words words) {
    return List.of(
        section(words, "letter.what", words.of("letter.search_only")),
        section(words, "letter.sent", words.of("letter.nothing_sent")),
        section(
            words,
            "letter.kept",
            words.of("letter.searches", questionsKept(school)),
            words.of("letter.device")),
        section(words, "letter.help", words.of("letter.nobody_told")));
  }

  /** Only Gemini's location says where a model runs. Another's merely names its price. */
  private static Message recipient(ModelInUse model) {
    if (model.isGemini()) {
      return switch (model.location()) {
        case "global" -> Message.of("letter.gemini_global", model.model());
        case "us" -> Message.of("letter.gemini_at", model.model(), Message.of("letter.us"));
        case "eu" -> Message.of("letter.gemini_at", model.model(), Message.of("letter.eu"));
        default ->
            Message.of(
                "letter.gemini_at", model.model(), Message.of("letter.region", model.location()));
      };
    }
    return model
        .host()
        .map(host -> Message.of("letter.server", model.model(), host))
        .orElseGet(() -> Message.of("letter.unnamed_server", model.model()));
  }

  private static Message questionsKept(School school) {
    int days = school.retentionDays();
    return days == 1 ? Message.of("letter.one_day") : Message.of("letter.days", days);
  }

  private static String languages(School school, Words words) {
    return school.languages().isEmpty()
        ? words.of("letter.untranslated")
        : words.of(
            "letter.translated",
            school.languages().stream()
                .map(language -> words.of(Languages.label(language)))
                .collect(joining(words.of("letter.comma"))));
  }

  private static Section section(Words words, String heading, String... sentences) {
    return new Section(words.of(heading), String.join(words.of("letter.space"), sentences));
  }
}
