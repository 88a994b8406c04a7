--liquibase formatted sql

--changeset asunani:link-floods splitStatements:false
-- The days on which a link's searches or page requests were refused for their rate. It is no kind
-- of alert row, since the previous release fails on a kind that it does not know.
CREATE TABLE link_flood (
  school_id text NOT NULL,
  link_id uuid NOT NULL,
  day date NOT NULL,
  PRIMARY KEY (school_id, day, link_id),
  FOREIGN KEY (school_id, link_id) REFERENCES class_link
);
CALL isolate_by_school('link_flood');
GRANT SELECT ON link_flood TO asunani_staff;

-- Once a day for a link. It gives up rather than wait: a flood that goes on is noted again.
CREATE FUNCTION note_link_flood(of_school text, of_link uuid, now timestamptz) RETURNS void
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
