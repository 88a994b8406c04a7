@param org.asunani.staff.console.Visit v
@param long times
<p class="hint opened">${times == 0 ? v.t("use.not_opened") : v.t(times == 1 ? "use.opened_once" : "use.opened", v.words().number(times))}</p>
