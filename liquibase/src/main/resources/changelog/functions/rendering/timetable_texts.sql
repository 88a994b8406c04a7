--liquibase formatted sql

--changeset asunani:timetable_texts runOnChange:true splitStatements:false
-- The texts of a school's days, as Original.allOf makes them in Java. A day of a usual week has a
-- weekday and a school year, and the plan for a date has that day.
CREATE OR REPLACE FUNCTION timetable_texts(of_school text)
RETURNS TABLE (title text, body text, weekday integer, school_year date, day date)
LANGUAGE sql STABLE AS $$
  SELECT title, body, weekday, school_year, day
  FROM (SELECT lessons, bring, due, notes, weekday::integer, school_year, NULL::date AS day
        FROM timetable_day WHERE school_id = of_school
        UNION ALL
        SELECT lessons, bring, due, notes, NULL, NULL, day
        FROM timetable_change WHERE school_id = of_school) plan,
       LATERAL (VALUES (lessons, bring), (due, notes)) texts (title, body)
  WHERE title || body ~ '\S'
$$;
GRANT EXECUTE ON FUNCTION timetable_texts TO asunani_staff, asunani_render;
