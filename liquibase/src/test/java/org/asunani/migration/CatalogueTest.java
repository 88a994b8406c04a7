package org.asunani.migration;

import static org.assertj.core.api.Assertions.assertThat;

import org.asunani.testing.TestDatabase;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Rules that hold for every table and function, read from the catalogue so none is missed. */
class CatalogueTest {
  private static final String UNPROTECTED =
      """
      SELECT relname FROM pg_class
      WHERE relnamespace = 'public'::regnamespace AND relkind IN ('r', 'p')
        AND NOT (relrowsecurity AND relforcerowsecurity)
      """;
  private static final String[] SHARED_BY_ALL_SCHOOLS = {
    "deployment",
    "model_price",
    "invoice",
    "rendering_outage",
    "databasechangelog",
    "databasechangeloglock"
  };

  @AutoClose final TestDatabase db = TestDatabase.migratedBy(Migrator::migrate);

  @Test
  void everyTenantTableHasForcedRowLevelSecurity() {
    assertThat(db.sql(UNPROTECTED)).containsExactlyInAnyOrder(SHARED_BY_ALL_SCHOOLS);

    db.sql("ALTER TABLE notice NO FORCE ROW LEVEL SECURITY");
    assertThat(db.sql(UNPROTECTED)).contains("notice");
  }

  @Test
  void everyForeignKeyIncludesTheSchool() {
    assertThat(
            db.sql(
                """
                SELECT conname FROM pg_constraint c WHERE contype = 'f' AND NOT EXISTS (
                  SELECT FROM pg_attribute
                  WHERE attrelid = c.conrelid AND attnum = ANY (c.conkey) AND attname = 'school_id')
                """))
        .isEmpty();
  }

  /**
   * The staff function's NoticeStore is the one writer, beside foreign keys' cascades. A statement
   * that is given its table at run time may write any, as close_school's erasing does.
   */
  @Test
  void noFunctionOrTriggerWritesNoticesButTheClosingOfASchool() {
    String writers =
        """
        SELECT proname FROM pg_proc WHERE pronamespace = 'public'::regnamespace AND prokind IN ('f', 'p')
          AND pg_get_functiondef(oid) ~* '\\m(insert\\s+into|update|delete\\s+from|merge\\s+into|truncate(\\s+table)?)\\s+(only\\s+)?(public\\.)?(notice\\M|%[sI])'
        UNION ALL
        -- One that runs before a row is written can change it through NEW, with no statement.
        SELECT tgname FROM pg_trigger
        WHERE tgrelid = 'notice'::regclass AND pg_get_triggerdef(oid) ~ ' BEFORE .* FOR EACH ROW '
        """;
    assertThat(db.sql(writers)).containsExactly("close_school");

    db.sql(
        """
        CREATE FUNCTION unpin() RETURNS void LANGUAGE sql AS 'UPDATE notice SET pinned = false';
        CREATE FUNCTION pin() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.pinned = true; RETURN NEW; END';
        CREATE TRIGGER pin_each BEFORE INSERT ON notice FOR EACH ROW EXECUTE FUNCTION pin()
        """);
    assertThat(db.sql(writers)).containsExactlyInAnyOrder("close_school", "unpin", "pin_each");
  }

  @Test
  void theStudentRoleWritesOnlyMessagesDirectly() {
    assertThat(
            db.sql(
                """
                SELECT relname FROM pg_class
                WHERE relnamespace = 'public'::regnamespace AND relkind = 'r'
                  AND (has_any_column_privilege('asunani_student', oid, 'INSERT, UPDATE')
                       OR has_table_privilege('asunani_student', oid, 'DELETE, TRUNCATE'))
                """))
        .containsExactly("message");
  }

  @Test
  void theStudentRoleCallsOnlyItsEntryFunctions() {
    assertThat(
            db.sql(
                """
                SELECT proname FROM pg_proc WHERE pronamespace = 'public'::regnamespace
                  AND has_function_privilege('asunani_student', oid, 'EXECUTE')
                """))
        .containsExactlyInAnyOrder(
            "admit_question",
            "price_in_force",
            "settle_hold",
            "return_rates",
            "unsettled_streams",
            "class_view",
            "live_view",
            "share_answer",
            "keep_followed_answer",
            "mark_wrong",
            "count_refusals",
            "count_loads",
            "record_help_call",
            "note_link_flood");
  }

  @Test
  void theRenderRoleReadsOnlyWhatStudentsAreToldAndWritesThroughItsFunctions() {
    String tables =
        "SELECT relname FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relkind = 'r' AND ";
    assertThat(db.sql(tables + "has_any_column_privilege('asunani_render', oid, 'SELECT')"))
        .containsExactlyInAnyOrder(
            "deployment model_price school notice timetable_day timetable_change closure rendering rendering_try rendering_part"
                .split(" "));
    assertThat(db.sql(tables + "has_any_column_privilege('asunani_render', oid, 'INSERT, UPDATE')"))
        .isEmpty();
    assertThat(db.sql(tables + "has_table_privilege('asunani_render', oid, 'DELETE, TRUNCATE')"))
        .containsExactlyInAnyOrder("rendering_try", "rendering_part");
    assertThat(
            db.sql(
                """
                SELECT proname FROM pg_proc WHERE pronamespace = 'public'::regnamespace
                  AND prosecdef AND has_function_privilege('asunani_render', oid, 'EXECUTE')
                """))
        .containsExactlyInAnyOrder("admit_rendering", "settle_rendering", "store_renderings");
  }

  @Test
  void theOwnerIsNoSuperuserAndTheFunctionsOwnNothing() {
    assertThat(
            db.sql(
                """
                SELECT DISTINCT rolname LIKE '%_owner', rolsuper OR rolbypassrls
                FROM pg_class JOIN pg_roles ON pg_roles.oid = relowner
                WHERE relnamespace = 'public'::regnamespace
                """))
        .containsExactly("t|f");
  }
}
