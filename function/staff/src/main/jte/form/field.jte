<%-- What every control has: a label, a hint, and its error. The control is described by NAME-notes. --%>
@param org.asunani.staff.console.Visit v
@param String name
@param String label
@param String hint
@param gg.jte.Content control
!{var problem = v.problem(name);}
<div class="field${problem.isEmpty() ? "" : " invalid"}">
  <label for="${name}">${label}</label>
  <div id="${name}-notes">
    @if(hint != null)
      <p class="hint">${hint}</p>
    @endif
    @if(!problem.isEmpty())
      <p class="error">${v.t("console.error")} ${problem}</p>
    @endif
  </div>
  ${control}
</div>
