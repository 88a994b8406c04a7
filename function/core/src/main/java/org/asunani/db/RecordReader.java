package org.asunani.db;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Fills one type of record from rows. See {@link Row#as}. */
final class RecordReader {
  private static final ClassValue<RecordReader> OF_TYPE =
      new ClassValue<>() {
        @Override
        protected RecordReader computeValue(Class<?> type) {
          return new RecordReader(type);
        }
      };

  private record Component(String column, Class<?> type, boolean nullable) {
    Component(RecordComponent component) {
      this(
          component.getName().replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT),
          component.getType(),
          component.getAnnotatedType().isAnnotationPresent(Nullable.class));
    }
  }

  private final Component[] components;
  private final Constructor<?> constructor;

  private RecordReader(Class<?> type) {
    RecordComponent[] declared =
        Objects.requireNonNull(type.getRecordComponents(), () -> "No column can be a " + type);
    components = Arrays.stream(declared).map(Component::new).toArray(Component[]::new);
    try {
      constructor =
          type.getDeclaredConstructor(
              Arrays.stream(components).map(Component::type).toArray(Class<?>[]::new));
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException(e);
    }
    constructor.setAccessible(true);
  }

  static Object read(Row row, Class<?> type) {
    return OF_TYPE.get(type).read(row);
  }

  private Object read(Row row) {
    @Nullable Object[] values = new Object[components.length];
    for (int i = 0; i < values.length; i++) {
      Component component = components[i];
      Object value = row.value(component.column(), component.type());
      values[i] = component.nullable() ? value : Row.present(component.column(), value);
    }
    try {
      return constructor.newInstance(values);
    } catch (InvocationTargetException e) {
      throw e.getCause() instanceof RuntimeException refusal
          ? refusal
          : new IllegalStateException(e);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
