@import java.util.List
@import org.asunani.notice.Notice
@import org.asunani.staff.base.write.Role
@param org.asunani.staff.console.Visit v
@param String id
@param String heading
@param String hint
@param List<Notice> notices
!{int listed = Math.min(200, notices.size());}
!{boolean mayEdit = v.actor().may(Role.TEACHER, v.school().id());}
<section class="card" id="${id}">
  <h2>${v.t(heading, v.words().number(notices.size()))}</h2>
  @if(notices.isEmpty())
    <p>${v.t("console.none")}</p>
  @else
    <p class="hint">${v.t(hint)}</p>
    <ul>
      @for(var notice : notices.subList(0, listed))
        <li>
          @if(mayEdit)
            <a href="${v.schoolHref("notices/read", "key", notice.key())}">${notice.title()}</a>
          @else
            ${notice.title()}
          @endif
          @template.notice.facts(v = v, notice = notice)
        </li>
      @endfor
    </ul>
    @if(listed < notices.size())
      <p>${v.t("year.more", v.words().number(notices.size() - listed))}</p>
    @endif
  @endif
</section>
