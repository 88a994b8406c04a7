@import org.asunani.staff.console.SchoolForms
@import org.asunani.staff.console.Visit
@import com.google.common.collect.ImmutableMap
@import java.util.Map
@import java.util.Optional
@import org.asunani.staff.teaching.importing.Column
@import org.asunani.staff.teaching.importing.ImportPages
@import org.asunani.staff.teaching.importing.NoticeImport
@import org.asunani.staff.shared.text.Message
@param Visit v
@param ImportPages.Sent sent
@param Optional<ImportPages.Preview> preview
@param Map<String, String> audiences
!{var table = sent.table();}
!{var listed = 50;}
@template.layout(v = v, title = v.t("import.title"), stylesheet = "teaching.css", content = @`
  <p id="file"><strong>${sent.name()}</strong> · <a href="${SchoolForms.href(v, "import")}">${v.t("import.another")}</a></p>
  <form class="split" method="post" enctype="multipart/form-data" action="${SchoolForms.href(v, "import")}#result">
    @template.form.once()
    <input type="hidden" name="name" value="${sent.name()}">
    <input type="hidden" name="content" value="${sent.encoded()}">
    <section class="card">
      <h2>${v.t("import.how")}</h2>
      @if(table != null)
        <div class="row">
          @for(var column : Column.values())
            @template.form.select(v = v, name = column.id(), label = v.t(Message.naming("import.column", column)), options = sent.options(v), value = sent.chosen(column))
          @endfor
        </div>
        @if(!table.spareHeaders().isEmpty())
          <fieldset>
            <legend>${v.t("import.also")}</legend>
            @for(var header : table.spareHeaders())
              <label class="choice tick">
                <input type="checkbox" name="also" value="${header}" checked="${v.form().texts("also").contains(header)}">${header}
              </label>
            @endfor
          </fieldset>
        @endif
        @template.form.select(v = v, name = "order", label = v.t("import.order"), options = ImmutableMap.of(
            "", v.t("import.order.auto"), "ymd", v.t("import.order.ymd"), "mdy", v.t("import.order.mdy"), "dmy", v.t("import.order.dmy")))
        @template.form.input(v = v, name = "year", label = v.t("import.year"), hint = v.t("import.year_hint"))
      @endif
      @template.form.select(v = v, name = "audience", label = v.t("notice.audience"), hint = v.t("import.audience_hint"), options = audiences)
      @template.form.input(v = v, name = "heading", label = v.t("import.heading"), hint = v.t("import.heading_hint"))
      @template.form.checkbox(v = v, name = "merge", label = v.t("import.merge"))
      <button id="preview" class="secondary">${v.t("import.update")}</button>
    </section>
    @if(preview.isPresent())
      !{var items = preview.get().plan().items();}
      <section id="result">
        <div class="card">
          <h2>${v.t("import.result")}</h2>
          <p>${v.t(v.form().has("import") ? "import.choices_changed" : "import.not_yet")} <strong>${v.t(preview.get().plan().outcome())}</strong></p>
          @for(var warning : preview.get().warnings())
            <p class="banner warn">${v.t(warning)}</p>
          @endfor
          <button id="import" name="import" value="${preview.get().fingerprint()}">${v.t("import.confirm", v.words().number(items.size()))}</button>
        </div>
        @for(var item : items.subList(0, Math.min(listed, items.size())))
          <article class="card item">
            <div>
              <h3>${item.notice().title()}</h3>
              @template.notice.facts(v = v, notice = item.notice(), first = @`
                <span class="hint">${v.t("import.line", item.line())}</span>
                <span class="tag ${item.effect() == NoticeImport.Effect.NEW ? "good" : "warn"}">${v.t(Message.naming("import.effect", item.effect()))}</span>
              `)
              <p class="lines">${item.notice().body()}</p>
            </div>
          </article>
        @endfor
        @if(items.size() > listed)
          <p>${v.t("import.more", v.words().number(items.size() - listed))}</p>
        @endif
      </section>
    @endif
  </form>
`)
