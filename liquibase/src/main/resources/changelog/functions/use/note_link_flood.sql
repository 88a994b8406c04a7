--liquibase formatted sql

--changeset asunani:note_link_flood runOnChange:true splitStatements:false
-- Records, once a day, that a link went over its rate of searches or page requests. It gives up
-- rather than wait: a flood that goes on is recorded by a later request.
CREATE OR REPLACE FUNCTION note_link_flood(of_school text, of_link uuid, now timestamptz) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = public, pg_temp SET lock_timeout = '1ms' AS $$
BEGIN
  PERFORM set_config('asunani.school', of_school, true);
  INSERT INTO link_flood (school_id, link_id, day)
  SELECT school_id, id, (now AT TIME ZONE zone)::date FROM class_link JOIN school USING (school_id)
  WHERE school_id = of_school AND id = of_link
  ON CONFLICT DO NOTHING;
EXCEPTION WHEN lock_not_available THEN
  RETURN;
END $$;
GRANT EXECUTE ON FUNCTION note_link_flood TO asunani_student;
