package org.asunani.staff.base.write;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonDeserializer;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.YearMonth;
import java.util.function.Function;
import org.asunani.db.Row;
import org.jspecify.annotations.Nullable;

/** The form in which records are stored. It follows their components' names. */
public final class StoredJson {
  private static final Gson GSON = gson();

  private StoredJson() {}

  public static @Nullable String of(@Nullable Record value) {
    return value == null ? null : GSON.toJson(value);
  }

  /** A component that is not stored has its default. */
  public static <T extends Record> T readOver(T defaults, Row row, String column, Class<T> type) {
    JsonObject all = GSON.toJsonTree(defaults).getAsJsonObject();
    all.asMap().putAll(GSON.fromJson(row.text(column), JsonObject.class).asMap());
    return GSON.fromJson(all, type);
  }

  public static <T extends Record> @Nullable T read(Row row, String column, Class<T> type) {
    String json = row.textOrNull(column);
    return json == null ? null : GSON.fromJson(json, type);
  }

  private static Gson gson() {
    var builder = new GsonBuilder();
    asText(builder, LocalDate.class, LocalDate::parse);
    asText(builder, YearMonth.class, YearMonth::parse);
    asText(builder, LocalTime.class, LocalTime::parse);
    asText(builder, Instant.class, Instant::parse);
    return builder.create();
  }

  private static <T> void asText(GsonBuilder builder, Class<T> type, Function<String, T> parse) {
    JsonSerializer<T> writer = (value, as, context) -> new JsonPrimitive(value.toString());
    JsonDeserializer<T> reader = (json, as, context) -> parse.apply(json.getAsString());
    builder.registerTypeAdapter(type, writer).registerTypeAdapter(type, reader);
  }
}
