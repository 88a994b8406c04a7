@param org.asunani.staff.console.Visit v
<h2>${v.t("spend.notes")}</h2>
<ul class="hint">
  <li>${v.t("spend.note_cover")}</li>
  <li>${v.t("spend.note_renderings")}</li>
  <li>${v.t("spend.note_held")}</li>
  <li>${v.t("spend.note_estimated")}</li>
  <li>${v.t("spend.note_forecast")}</li>
</ul>
