@import java.util.Map
@import java.util.Optional
@import org.asunani.staff.base.text.Message
@import org.asunani.staff.console.PreviewFlow
@import org.asunani.staff.files.ImportChoices
@import org.asunani.staff.files.NoticeColumn
@import org.asunani.staff.files.notice.NoticeTable
@import org.asunani.staff.notice.NoticeForm
@import org.asunani.staff.notice.source.ImportForm
@import org.asunani.staff.notice.source.PreviewPages
@param org.asunani.staff.console.Visit v
@param Optional<NoticeTable> table
@param ImportChoices choices
@param Optional<PreviewPages.Result> result
@param Map<String, String> audiences
@param Map<String, String> sources
!{var sent = new ImportForm(v.form());}
@template.layout(v = v, title = v.t("import.title"), stylesheet = "content.css", content = @`
  <p id="file"><strong>${sent.fileName()}</strong> · <a href="${v.classHref("import")}">${v.t("import.another")}</a></p>
  <form class="split" method="post" enctype="multipart/form-data" action="${v.classHref("import")}#result">
    @template.form.once()
    <%-- Needs no fingerprint: the button that imports carries one. --%>
    <input type="hidden" name="name" value="${sent.fileName()}">
    <input type="hidden" name="${PreviewFlow.CARRIED}" value="${PreviewFlow.carry(sent.bytes())}">
    <input type="hidden" name="read_for" value="${v.form().text("source")}">
    <section class="card">
      <h2>${v.t("import.how")}</h2>
      @template.form.select(v = v, name = "source", label = v.t("import.source"), options = sources)
      @template.form.select(v = v, name = "audience", label = v.t("notice.audience"), hint = v.t("import.audience_hint"),
          options = audiences, value = choices.audience())
      @template.form.input(v = v, name = "heading", label = v.t("import.heading"), hint = v.t("import.heading_hint"), value = choices.heading())
      <%-- Open once the file cannot be read without it. --%>
      <details id="more" open="${result.isEmpty()}">
        <summary>${v.t("import.more_choices")}</summary>
        @if(table.isPresent())
          <div class="row">
            @for(var column : NoticeColumn.values())
              @template.form.select(v = v, name = column.id(), label = v.t(Message.naming("import.column", column)),
                  options = ImportForm.headers(v, table.get()), value = ImportForm.header(table.get(), choices, column))
            @endfor
          </div>
          @if(!table.get().spareHeaders().isEmpty())
            <fieldset>
              <legend>${v.t("import.also")}</legend>
              @for(var header : table.get().spareHeaders())
                <label class="choice tick">
                  <input type="checkbox" name="also" value="${header}"
                         checked="${choices.extraColumns().contains(header) || v.form().texts("also").contains(header)}">${header}
                </label>
              @endfor
            </fieldset>
          @endif
          @template.form.fileDates(v = v, choices = choices)
        @endif
        @template.form.checkbox(v = v, name = "merge", label = v.t("import.merge"), checked = choices.mergeDays())
        @template.form.select(v = v, name = "school_year", label = v.t("notice.school_year"), hint = v.t("notice.school_year_hint"),
            options = NoticeForm.years(v, null))
        @template.form.input(v = v, name = "source_name", label = v.t("import.source_name"), hint = v.t("import.source_name_hint"))
      </details>
      <button id="preview" class="secondary">${v.t("import.update")}</button>
    </section>
    @if(result.isPresent())
      @template.source.result(v = v, result = result.get())
    @endif
  </form>
`)
