@param org.asunani.staff.console.Visit v
@param org.asunani.staff.money.invoice.BoardStatement statement
!{var words = v.words();}
!{int decimals = statement.decimals();}
<h2>${v.t("invoice.statement")}</h2>
<p>${v.t("invoice.statement_hint", words.money(statement.spent()))}</p>
@template.table(label = v.t("invoice.statement"), content = @`
  <thead>
    <tr>
      <th>${v.t("invoice.model")}</th><th>${v.t("invoice.kind")}</th><th>${v.t("invoice.token")}</th>
      <th class="number">${v.t("invoice.usd_per_million")}</th>
      <th class="number">${v.t("invoice.tokens")}</th>
      <th class="number">${v.t("invoice.usd")}</th>
    </tr>
  </thead>
  <tbody id="lines">
    @for(var line : statement.lines())
      <tr>
        <th scope="row">${line.purpose().model()} (${line.purpose().location()})</th>
        <td>${v.t(line.purpose().label())}</td>
        <td>${v.t(line.token().label())}</td>
        <td class="number">${line.price().toPlainString()}</td>
        <td class="number">${words.number(line.tokens())}</td>
        <td class="number">${words.dollars(line.usd(), decimals)}</td>
      </tr>
    @endfor
    <tr id="total" class="sum">
      <th scope="row">${v.t("invoice.total")}</th>
      <td colspan="3"></td>
      <td class="number">${words.number(statement.tokens())}</td>
      <td class="number">${words.dollars(statement.usd(), decimals)}</td>
    </tr>
  </tbody>
`)
@if(!statement.estimates().isEmpty())
  <h2>${v.t("invoice.estimates")}</h2>
  <p>${v.t("invoice.estimates_hint")}</p>
  @template.table(label = v.t("invoice.estimates"), content = @`
    <thead>
      <tr>
        <th>${v.t("invoice.model")}</th><th>${v.t("invoice.kind")}</th>
        <th class="number">${v.t("invoice.estimated_calls")}</th>
        <th class="number">${v.t("invoice.estimated_usd")}</th>
      </tr>
    </thead>
    <tbody id="estimates">
      @for(var estimate : statement.estimates())
        <tr>
          <th scope="row">${estimate.purpose().model()} (${estimate.purpose().location()})</th>
          <td>${v.t(estimate.purpose().label())}</td>
          <td class="number">${words.number(estimate.calls())}</td>
          <td class="number">${words.dollars(estimate.usd(), 6)}</td>
        </tr>
      @endfor
    </tbody>
  `)
@endif
