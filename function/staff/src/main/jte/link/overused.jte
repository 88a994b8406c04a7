@import java.util.Map
@import org.asunani.staff.link.LinkPages
@param org.asunani.staff.console.Visit v
@for(var overused : LinkPages.overused(v).entrySet())
  !{var link = overused.getKey();}
  !{var made = v.t("sheet.made", v.words().time(link.createdAt(), v.school().zone()));}
  <div class="banner warn overused">
    @for(var overuse : overused.getValue())<p><strong>${overuse.in(v.words())}</strong></p>@endfor
    <p>${v.t("sheet.overuse_advice")}</p>
    <div class="actions">
      @template.form.button(action = v.schoolHref("links/replace"), label = v.t("sheet.replace_of", link.name()),
          fields = Map.of("link", link.id()), about = made, confirm = v.t("sheet.confirm_end", link.name()))
      <span>${made}</span>
    </div>
  </div>
@endfor
