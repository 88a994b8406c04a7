@param org.asunani.staff.console.Visit v
@param org.asunani.staff.teaching.source.Version version
${v.t("source.version", version.number(), v.words().number(version.notices()))}
<span class="hint">· ${v.words().time(version.at(), v.school().zone())}${version.fileName().isEmpty() ? "" : " · " + version.fileName()}</span>
