<%-- A table that is wider than the screen scrolls by itself, and can be scrolled from the keyboard. --%>
@param String label
@param gg.jte.Content content
<div class="scroll" role="region" tabindex="0" aria-label="${label}">
  <table>${content}</table>
</div>
