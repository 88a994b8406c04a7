package org.asunani.cli;

import com.google.common.collect.Maps;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Spec;

/** A mixin with an option for each of an enum's constants: --year-group for YEAR_GROUP. */
final class EnumOptions<E extends Enum<E>> {
  private final Map<E, OptionSpec> options = new TreeMap<>();

  EnumOptions<E> with(E constant, String label, String description) {
    String name = "--" + constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    var option = OptionSpec.builder(name).type(String.class).paramLabel(label);
    options.put(constant, option.description(description).build());
    return this;
  }

  @Spec
  void addTo(CommandSpec mixin) {
    options.values().forEach(mixin::addOption);
  }

  /** The values of those that were typed, in the enum's order. */
  Map<E, String> given() {
    Map<E, String> values = Maps.transformValues(options, OptionSpec::getValue);
    return Maps.filterValues(values, Objects::nonNull);
  }
}
