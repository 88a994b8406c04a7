@import java.util.List
@import org.asunani.staff.base.address.ConsolePaths
<%-- All that starting one school's year would end. --%>
@param org.asunani.staff.console.Visit v
@param org.asunani.staff.lifecycle.year.NewYear preview
!{var names = preview.endingByName();}
@if(preview.due().isEarly(v.now()))
  <p class="banner warn">${v.t("year.early", v.words().day(preview.year().firstDay()))}</p>
@endif
<p>${v.t("year.ends")}</p>
<ul>
  @for(var line : preview.ending())
    <li>${v.t(line)} <div class="hint">${String.join(" · ", names.getOrDefault(line.key(), List.of()))}</div></li>
  @endfor
</ul>
@if(!preview.subscriptions().isEmpty())
  <h3>${v.t("year.each_subscription")}</h3>
  <ul>
    @for(var one : preview.subscriptions())
      <li>${one.name()} <span class="tag ${one.ends() ? "warn" : "good"}">${v.t(one.ends() ? "year.goes" : "year.stays")}</span></li>
    @endfor
  </ul>
@endif
@if(!preview.classesWithoutLink().isEmpty())
  <p class="banner warn">${v.t("year.without_link", String.join(", ", preview.classesWithoutLink()))}
    <a href="${ConsolePaths.sheets(preview.due().school().id(), true)}">${v.t("sheet.all")}</a></p>
@endif
