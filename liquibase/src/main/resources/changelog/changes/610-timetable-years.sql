--liquibase formatted sql

--changeset asunani:weeks-have-years splitStatements:false
-- The release before can save no week after this, since it sets written_at and gives no year.
ALTER TABLE timetable_day ADD COLUMN school_year date;
-- The trigger would wait for each school's row, while this holds the table's lock.
ALTER TABLE timetable_day DISABLE TRIGGER content_changed;
DO $$
DECLARE
  each_school school;
BEGIN
  FOR each_school IN SELECT * FROM school LOOP
    PERFORM set_config('asunani.school', each_school.school_id, true);
    -- Starting a year deleted the weeks of those before it. A week with no time is in use now.
    UPDATE timetable_day SET school_year = greatest(each_school.started_year, migrated_year(
      each_school, (coalesce(written_at, now()) AT TIME ZONE each_school.zone)::date, written_at))
    WHERE school_id = each_school.school_id;
  END LOOP;
END $$;
ALTER TABLE timetable_day ENABLE TRIGGER content_changed;
ALTER TABLE timetable_day
  DROP COLUMN written_at,
  DROP CONSTRAINT timetable_day_pkey,
  ADD PRIMARY KEY (school_id, class_name, school_year, weekday);

--changeset asunani:changes-have-years-and-know-closures splitStatements:false
ALTER TABLE timetable_change
  ADD COLUMN school_year date,
  -- The closures that a teacher knew of, and said that the class has school all the same.
  ADD COLUMN despite_closures uuid[] NOT NULL DEFAULT '{}';
ALTER TABLE timetable_change DISABLE TRIGGER content_changed;
DO $$
DECLARE
  each_school school;
BEGIN
  FOR each_school IN SELECT * FROM school LOOP
    PERFORM set_config('asunani.school', each_school.school_id, true);
    UPDATE timetable_change change
    SET school_year = greatest(each_school.started_year, migrated_year(each_school, day, NULL)),
        despite_closures = ARRAY(
          SELECT id FROM closure, school_class class
          WHERE (class.school_id, class.name) = (change.school_id, change.class_name)
            AND NOT no_school AND day BETWEEN first_day AND last_day
            AND coalesce(closure.school_id, class.school_id) = class.school_id
            AND coalesce(closure.class_name, class.name) = class.name
            AND (closure.year_group IS NULL OR closure.year_group = class.year_group))
    WHERE school_id = each_school.school_id;
  END LOOP;
END $$;
ALTER TABLE timetable_change ENABLE TRIGGER content_changed;
ALTER TABLE timetable_change ALTER COLUMN school_year SET NOT NULL;

--changeset asunani:views-have-years splitStatements:false
-- A hash that names a link's class, its year and all that it may see now. A row's xmin changes
-- whenever the row is written: the school's with its content and its year, and the class's with its
-- name, its year group and its retirement. A link with no year has the one in force, which follows
-- from the school's row and its date.
CREATE OR REPLACE FUNCTION class_view(of_school text, of_link uuid, now timestamptz) RETURNS text
LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN (
    SELECT encode(sha256(convert_to(ROW(
      school.xmin, class.xmin, class.name, link.school_year, today,
      (SELECT max(shown_from) FROM notice WHERE school_id = of_school AND shown_from <= now),
      -- Students are told of days up to two months back.
      ARRAY(SELECT day FROM open_day WHERE school_id = of_school AND day > today - 70 ORDER BY 1),
      ARRAY(SELECT id || xmin::text FROM closure WHERE school_id = of_school AND last_day > today - 70
            UNION ALL
            SELECT id || xmin::text FROM closure WHERE school_id IS NULL AND last_day > today - 70
            ORDER BY 1))::text, 'UTF8')), 'hex')
    FROM school, CAST(now AT TIME ZONE zone AS date) today, class_link link, school_class class
    WHERE school.school_id = of_school AND link.school_id = of_school AND link.id = of_link
      AND class.school_id = of_school AND class.name = link.class_name);
END $$;

--changeset asunani:past-years-are-not-rendered splitStatements:false
GRANT SELECT (school_year) ON notice TO asunani_render;

-- A school's texts that are still of use, each with the day on which it is first needed. They are
-- made as Original makes them. notice_key finds a notice by its index, and is empty for the rest.
CREATE OR REPLACE FUNCTION texts_to_render(of_school text, local_zone text, today date)
RETURNS TABLE (notice_key text, title text, body text, needed date, written timestamptz)
LANGUAGE sql STABLE AS $$
  SELECT key, title, body,
         -- One that concerns no day comes after the coming week's, unless it is pinned.
         greatest(today, (shown_from AT TIME ZONE local_zone)::date,
                  CASE WHEN NOT pinned THEN coalesce(first_day, today + 7) END),
         updated_at
  FROM notice WHERE school_id = of_school AND withdrawn_at IS NULL
    AND coalesce(least(shown_until, last_day) >= today, true)
    AND coalesce(school_year + interval '1 year' > today, true)
  UNION ALL
  SELECT '', lessons, bring, today + (weekday - extract(isodow FROM today)::integer + 7) % 7, NULL
  FROM timetable_day WHERE school_id = of_school AND lessons || bring ~ '\S'
    AND school_year + interval '1 year' > today
  UNION ALL
  SELECT '', lessons, bring, day, NULL
  FROM timetable_change WHERE school_id = of_school AND day >= today AND lessons || bring ~ '\S'
  UNION ALL
  -- A closure is shown from a week ahead.
  SELECT '', reason, '', greatest(today, first_day - 7), NULL
  FROM closure WHERE (school_id = of_school OR school_id IS NULL) AND last_day >= today
$$;

--changeset asunani:past-years-make-no-school-ready splitStatements:false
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
