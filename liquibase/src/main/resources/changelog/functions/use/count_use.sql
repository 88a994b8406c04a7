--liquibase formatted sql

--changeset asunani:count_use runOnChange:true splitStatements:false
-- Adds to use_day and use_month, and is their only writer. The caller has locked the gate, or is
-- count_loads, so nothing waits for their rows. A teacher's preview is not counted, nor is a closed
-- school's link. Failures include the filter's blocks, so only the school's month has them, and no class.
CREATE OR REPLACE FUNCTION count_use(of_school text, of_link uuid, asked timestamptz, kinds text[], more integer)
RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  WITH seen AS (
    SELECT (asked AT TIME ZONE zone)::date AS day, kind
    FROM school, class_link link, unnest(kinds) kind
    WHERE school.school_id = of_school AND link.school_id = of_school AND link.id = of_link
      AND NOT link.preview AND kind IS NOT NULL),
  daily AS (
    INSERT INTO use_day AS counted SELECT of_school, of_link, kind, day, more FROM seen
    WHERE kind <> 'failed'
    ON CONFLICT (school_id, link_id, kind, day) DO UPDATE SET times = counted.times + more)
  INSERT INTO use_month AS counted SELECT of_school, month_of(day), kind, more FROM seen
  ON CONFLICT (school_id, month, kind) DO UPDATE SET times = counted.times + more;
END $$;
