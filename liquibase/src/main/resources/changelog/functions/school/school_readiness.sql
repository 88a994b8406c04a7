--liquibase formatted sql

--changeset asunani:school_readiness runOnChange:true splitStatements:false
-- How far each of these schools is set up. It sets each school in turn, as its caller could, so that
-- one query serves a whole board and no policy has to show notices across schools.
CREATE OR REPLACE FUNCTION school_readiness(schools text[], now timestamptz)
RETURNS TABLE (of_school text, classes bigint, unlinked bigint, has_notices boolean)
LANGUAGE plpgsql AS $$
DECLARE
  callers_school text := current_setting('asunani.school', true);
  today date;
BEGIN
  FOR of_school, today IN
    SELECT school_id, (now AT TIME ZONE zone)::date FROM school WHERE school_id = ANY (schools)
  LOOP
    PERFORM set_config('asunani.school', of_school, true);
    -- A sheet that was printed ahead counts, though its link is not live yet.
    SELECT count(*), count(*) FILTER (WHERE name NOT IN (
             SELECT class_name FROM class_link
             WHERE school_id = of_school AND NOT preview AND revoked_at IS NULL AND expires_at > now))
    INTO classes, unlinked FROM school_class WHERE school_id = of_school AND retired_at IS NULL;
    has_notices := EXISTS (
      SELECT FROM notice
      WHERE school_id = of_school AND withdrawn_at IS NULL AND coalesce(shown_until >= today, true)
        AND coalesce(school_year + interval '1 year' > today, true));
    RETURN NEXT;
  END LOOP;
  PERFORM set_config('asunani.school', coalesce(callers_school, ''), true);
END $$;
GRANT EXECUTE ON FUNCTION school_readiness TO asunani_staff;
