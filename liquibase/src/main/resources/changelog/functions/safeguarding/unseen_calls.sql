--liquibase formatted sql

--changeset asunani:unseen_calls runOnChange:true splitStatements:false
-- A row for each of these schools that has unseen calls for help. It sets each school in turn, so that
-- no policy has to show a call's class and category across schools.
CREATE OR REPLACE FUNCTION unseen_calls(schools text[])
RETURNS TABLE (school text, calls integer, latest_at timestamptz, unmailed_since timestamptz,
               staff integer, staff_refused integer)
LANGUAGE plpgsql AS $$
DECLARE
  entered text := coalesce(current_setting('asunani.school', true), '');
  each_school text;
BEGIN
  FOREACH each_school IN ARRAY schools LOOP
    PERFORM set_config('asunani.school', each_school, true);
    RETURN QUERY
    WITH holder AS (
      SELECT told, refused_at FROM staff_member LEFT JOIN mailbox USING (school_id, role, email)
      WHERE school_id = each_school AND role = 'safeguarding')
    SELECT each_school, count(*)::integer, max(last_at),
           min(first_at) FILTER (WHERE NOT EXISTS (SELECT FROM holder WHERE id::text = ANY (told))),
           (SELECT count(*)::integer FROM holder), (SELECT count(refused_at)::integer FROM holder)
    FROM help_call WHERE school_id = each_school AND seen_at IS NULL HAVING count(*) > 0;
  END LOOP;
  PERFORM set_config('asunani.school', entered, true);
END $$;
GRANT EXECUTE ON FUNCTION unseen_calls TO asunani_staff;
