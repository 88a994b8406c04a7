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

--changeset asunani:render-job-reads-years
GRANT SELECT (school_year) ON notice TO asunani_render;
