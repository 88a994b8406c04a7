@param String label
@param String value
@param String note = null
<div>
  <dt>${label}</dt>
  <dd>${value}
    @if(note != null)
      <small>${note}</small>
    @endif
  </dd>
</div>
