@param String title
@param java.util.List<org.asunani.staff.link.QrSheet> sheets
<%-- Our own sheet.css. --%>
@param String css
<!doctype html>
<html lang="ja">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>${title}</title>
  $unsafe{"<style>" + css + "</style>"}
</head>
<body>
  <main>
    @for(var sheet : sheets)
      @template.link.sheet(sheet = sheet)
    @endfor
  </main>
</body>
</html>
