@import java.util.List
@import java.util.Map
@import org.asunani.staff.base.text.Message
@import org.asunani.staff.console.StaleForm
@import org.asunani.staff.notice.Conflict
@param org.asunani.staff.console.Visit v
@param List<Conflict> conflicts
@param List<org.asunani.staff.calendar.closure.Closures.Stored> closures
@param List<org.asunani.staff.notice.LikelyTie> ties
!{var here = v.schoolHref("notices/settle");}
!{var listed = 50;}
@template.layout(v = v, title = v.t("conflict.title"), stylesheet = "content.css", content = @`
  @if(conflicts.isEmpty() && closures.isEmpty() && ties.isEmpty())
    <p>${v.t("conflict.none")}</p>
  @endif
  @for(var closure : closures)
    <article class="card">
      <h2>${v.t(closure.days().in(v.words()))}</h2>
      @template.closure.doubt(v = v, closure = closure)
      <p><a href="${v.schoolHref("closures")}">${v.t("closure.other_days")}</a></p>
    </article>
  @endfor
  @for(var conflict : conflicts.subList(0, Math.min(listed, conflicts.size())))
    !{var mine = conflict.mine().notice();}
    !{var words = Message.naming("conflict", conflict.kind()).key();}
    <article class="card conflict">
      <h2>${mine.title()}</h2>
      <p>${v.t(words)}</p>
      @if(conflict.theirs() != null)
        @template.notice.words(v = v, label = v.t(conflict.kind() == Conflict.Kind.OVERTAKEN ? "conflict.leading" : "source.theirs"), notice = conflict.theirs())
      @endif
      @template.notice.words(v = v, label = v.t(words + ".label"), notice = mine)
      @if(conflict.mine().isActive() && !mine.attachments().isEmpty())
        <p class="hint">${v.t("attachment.goes_with_text")}</p>
      @endif
      <div class="actions">
        @for(var side : List.of("theirs", "mine"))
          @template.form.button(action = here, label = v.t(words + "." + side), about = mine.title(),
              fields = Map.of("key", mine.key(), "side", side, StaleForm.BEGAN_FROM, conflict.fingerprint()))
        @endfor
      </div>
    </article>
  @endfor
  @if(conflicts.size() > listed)
    <p>${v.t("import.more", v.words().number(conflicts.size() - listed))}</p>
  @endif
  @if(!ties.isEmpty())
    <h2 id="ties">${v.t("conflict.ties")}</h2>
    <p class="hint">${v.t("conflict.ties_hint")}</p>
  @endif
  @for(var tie : ties)
    <article class="card tie">
      @template.notice.words(v = v, label = v.t("conflict.this"), notice = tie.correction())
      @template.notice.words(v = v, label = v.t("conflict.may_correct"), notice = tie.original())
      <div class="actions">
        !{var answers = tie.original().attachments().isEmpty() ? List.of("") : List.of("keep", "remove");}
        @for(var answer : answers)
          @template.form.button(action = here + "/tie", label = v.t(answer.isEmpty() ? "conflict.tie" : "attachment.tie_and_" + answer), about = tie.correction().title(),
              fields = Map.of("key", tie.correction().key(), "offer", tie.id(), "take", true, "holds", "keep", "corrected_holds", answer))
        @endfor
        @template.form.button(action = here + "/tie", label = v.t("conflict.no_tie"), about = tie.correction().title(),
            fields = Map.of("key", tie.correction().key(), "offer", tie.id(), "take", false, "holds", "keep"))
      </div>
    </article>
  @endfor
  <p><a href="${v.schoolHref("notices")}">${v.t("notice.back")}</a></p>
`)
