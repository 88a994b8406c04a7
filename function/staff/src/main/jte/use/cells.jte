@import org.asunani.staff.use.Use
@param org.asunani.staff.base.text.Words words
@param Use use
<td class="number">${words.number(use.count(Use.Kind.OPENED))}</td>
@for(var kind : Use.Kind.OF_ANSWERS)
  <td class="number">${words.number(use.count(kind))}</td>
@endfor
<td class="number">${words.number(use.refused())}</td>
<td class="number">${words.money(use.spent())}</td>
<td class="number">${use.perAnswer().map(words::money).orElse("–")}</td>
