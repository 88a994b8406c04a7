@import org.asunani.staff.use.Use
@param org.asunani.staff.console.Visit v
@param String first
<thead>
  <tr>
    <th>${first}</th>
    <th class="number">${v.t(Use.Kind.OPENED.label())}</th>
    @for(var kind : Use.Kind.OF_ANSWERS)
      <th class="number">${v.t(kind.label())}</th>
    @endfor
    <th class="number">${v.t("use.refused")}</th>
    <th class="number">${v.t("spend.spent")}</th>
    <th class="number">${v.t("use.per_answer")}</th>
  </tr>
</thead>
