--liquibase formatted sql

--changeset asunani:usual-days-say-more
ALTER TABLE timetable_day
  ADD COLUMN due text NOT NULL DEFAULT '' CHECK (length(due) <= 500),
  ADD COLUMN ends time,
  ADD COLUMN notes text NOT NULL DEFAULT '' CHECK (length(notes) <= 500);

--changeset asunani:planned-days-say-more
ALTER TABLE timetable_change
  ADD COLUMN due text NOT NULL DEFAULT '' CHECK (length(due) <= 500),
  ADD COLUMN ends time,
  ADD COLUMN notes text NOT NULL DEFAULT '' CHECK (length(notes) <= 500);
-- The trigger would wait for each school's row, while this holds the table's lock.
ALTER TABLE timetable_change DISABLE TRIGGER content_changed;
-- These beat any national holiday when they were made. The nil UUID stands for the day's.
CREATE POLICY migrating ON timetable_change TO CURRENT_USER USING (true);
UPDATE timetable_change
SET despite_closures = despite_closures || '00000000-0000-0000-0000-000000000000'::uuid
WHERE NOT no_school;
DROP POLICY migrating ON timetable_change;
ALTER TABLE timetable_change ENABLE TRIGGER content_changed;

--changeset asunani:saves-of-days
-- One save of a class's planned days, with what they were before, so that it can be undone.
CREATE TABLE timetable_save (
  school_id text NOT NULL,
  class_name text NOT NULL,
  number integer NOT NULL,
  school_year date NOT NULL,
  last_day date NOT NULL,
  saved jsonb NOT NULL,
  PRIMARY KEY (school_id, class_name, number),
  FOREIGN KEY (school_id, class_name) REFERENCES school_class (school_id, name) ON UPDATE CASCADE ON DELETE CASCADE
);
ALTER TABLE timetable_save ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY own_school ON timetable_save USING (school_id = current_setting('asunani.school', true));
GRANT SELECT, INSERT, DELETE ON timetable_save TO asunani_staff;
