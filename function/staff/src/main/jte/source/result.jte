@import org.asunani.staff.notice.NoticeForm
@import org.asunani.staff.notice.source.ImportForm
@import org.asunani.staff.notice.source.Source
@import org.asunani.staff.base.text.Message
<%-- What an import would do. Nothing that it only proposes is ticked. --%>
@param org.asunani.staff.console.Visit v
@param org.asunani.staff.notice.source.PreviewPages.Result result
!{var preview = result.preview();}
!{var source = preview.source();}
!{var items = preview.changes().mostNotableFirst();}
!{var rest = items.subList(Math.min(50, items.size()), items.size());}
!{var touched = rest.stream().filter(it -> it.touches()).toList();}
<section id="result">
  <div class="card">
    <h2>${v.t("import.result")}</h2>
    @if(preview.undecided())
      <p class="banner warn">${v.t("import.undecided", source.name())}</p>
      <div class="actions">
        <button id="replaces" class="secondary" name="source" value="${ImportForm.picking(source)}">${v.t("import.it_replaces", source.name())}</button>
        <button id="beside" class="secondary" name="source" value="${ImportForm.NONE}">${v.t("import.keep_both")}</button>
      </div>
    @else
      <p>${v.t("import.not_yet")} <strong>${v.t(preview.changes().outcome())}</strong></p>
      @if(preview.repeats().isPresent())
        <p class="banner warn">${v.t("import.beside", preview.repeats().get().name())}</p>
      @endif
      @for(var warning : result.warnings())
        <p class="banner warn">${v.t(warning)}</p>
      @endfor
      @for(var move : preview.closures())
        <p class="banner warn">${v.t(move.in(days -> days.in(v.words())))}</p>
      @endfor
      @if(!preview.daysOff().isEmpty())
        <fieldset id="offers">
          <legend>${v.t("closure.offer")}</legend>
          <p class="hint">${v.t("closure.offers_hint")}</p>
          @for(var offer : preview.daysOff())
            <label class="choice tick">
              <input type="checkbox" name="closure" value="${offer.id()}" checked="${v.form().texts("closure").contains(offer.id())}">
              <span>${v.t(offer.days().in(v.words()))} @template.closure.replaces(v = v, offer = offer)</span>
            </label>
          @endfor
        </fieldset>
      @endif
      @if(!preview.ties().isEmpty())
        <fieldset id="ties">
          <legend>${v.t("conflict.ties")}</legend>
          <p class="hint">${v.t("conflict.ties_hint")}</p>
          @for(var tie : preview.ties())
            <label class="choice tick">
              <input type="checkbox" name="tie" value="${tie.id()}" checked="${v.form().texts("tie").contains(tie.id())}">
              <span>${v.t("conflict.corrects", tie.correction().title(), tie.original().title())}
                <span class="hint">${NoticeForm.daysLabel(tie.original(), v.words())}</span></span>
            </label>
          @endfor
        </fieldset>
      @endif
      <button id="import" name="import" value="${result.fingerprint()}">${source.kind() == Source.Kind.NAMED && source.version() > 0
          ? v.t("import.confirm_replace", source.name()) : v.t("import.confirm", v.words().number(items.size()))}</button>
    @endif
  </div>
  @if(!preview.undecided())
    @for(var item : items.subList(0, items.size() - rest.size()))
      @template.source.change(v = v, item = item)
    @endfor
    @if(!touched.isEmpty())
      <ul class="card">
        @for(var item : touched)
          <li>${item.notice().title()} <span class="hint">${NoticeForm.daysLabel(item.notice(), v.words())} ·
            ${v.t(Message.naming("import.effect", item.effect()))}</span></li>
        @endfor
      </ul>
    @endif
    @if(rest.size() > touched.size())
      <p>${v.t("import.more", v.words().number(rest.size() - touched.size()))}</p>
    @endif
  @endif
</section>
