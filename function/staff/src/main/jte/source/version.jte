@param org.asunani.staff.console.Visit v
@param org.asunani.staff.notice.source.Version version
@param java.time.ZoneId zone
${v.t("source.version", version.number(), v.words().number(version.notices()))}
<span class="hint">· ${v.words().time(version.at(), zone)}${version.fileName().isEmpty() ? "" : " · " + version.fileName()}</span>
