@import com.google.common.collect.ImmutableMap
@import java.util.Locale
@import java.util.Objects
<%-- The fields that say how a file's dates are read. --%>
@param org.asunani.staff.console.Visit v
@param org.asunani.staff.files.ImportChoices choices
@template.form.select(v = v, name = "order", label = v.t("import.order"), options = ImmutableMap.of(
    "", v.t("import.order.auto"), "ymd", v.t("import.order.ymd"), "mdy", v.t("import.order.mdy"), "dmy", v.t("import.order.dmy")),
    value = Objects.toString(choices.dateOrder(), "").toLowerCase(Locale.ROOT))
@template.form.input(v = v, name = "year", label = v.t("import.year"), hint = v.t("import.year_hint"), value = Objects.toString(choices.yearStart(), ""))
