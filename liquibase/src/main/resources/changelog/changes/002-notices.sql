--liquibase formatted sql

--changeset asunani:notices splitStatements:false
CREATE FUNCTION note_content_change() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path = public, pg_temp AS $$
DECLARE
  changed text := coalesce(NEW.school_id, OLD.school_id);
  writers_school text := current_setting('asunani.school', true);
BEGIN
  -- A migration or an administrator may write with no school set, and must be noticed too.
  PERFORM set_config('asunani.school', changed, true);
  UPDATE school SET content_version = pg_current_xact_id()
  WHERE school_id = changed AND content_version <> pg_current_xact_id();
  PERFORM set_config('asunani.school', coalesce(writers_school, ''), true);
  RETURN NULL;
END $$;

-- A table that instances cache: any change to it moves the school's content_version.
CREATE PROCEDURE hold_school_content(content_table regclass) LANGUAGE plpgsql AS $$
BEGIN
  CALL isolate_by_school(content_table);
  EXECUTE format('CREATE TRIGGER content_changed AFTER INSERT OR UPDATE OR DELETE ON %s
                    FOR EACH ROW EXECUTE FUNCTION note_content_change()', content_table);
  EXECUTE format('GRANT SELECT ON %s TO asunani_student', content_table);
END $$;

CREATE TABLE notice (
  school_id text NOT NULL REFERENCES school,
  key text NOT NULL CHECK (length(key) BETWEEN 1 AND 200),
  title text NOT NULL CHECK (length(title) BETWEEN 1 AND 200),
  body text NOT NULL CHECK (length(body) <= 20000),
  -- For one class, one year group, or (with neither) the whole school.
  class_name text,
  year_group text,
  -- The days it concerns.
  first_day date,
  last_day date,
  shown_from timestamptz,
  shown_until date,
  pinned boolean NOT NULL DEFAULT false,
  corrects text CHECK (corrects <> key),
  withdrawn_at timestamptz,
  -- An edit names the revision that it began from, so that two editors do not overwrite each other.
  revision integer NOT NULL DEFAULT 1,
  updated_at timestamptz NOT NULL,
  PRIMARY KEY (school_id, key),
  FOREIGN KEY (school_id, class_name) REFERENCES school_class,
  FOREIGN KEY (school_id, corrects) REFERENCES notice DEFERRABLE INITIALLY DEFERRED,
  CHECK (class_name IS NULL OR year_group IS NULL),
  CHECK ((first_day IS NULL) = (last_day IS NULL) AND first_day <= last_day)
);
CALL hold_school_content('notice');
GRANT SELECT, INSERT, UPDATE ON notice TO asunani_staff;

CREATE TABLE timetable_day (
  school_id text NOT NULL,
  class_name text NOT NULL,
  -- ISO: Monday is 1.
  weekday integer NOT NULL CHECK (weekday BETWEEN 1 AND 7),
  lessons text NOT NULL CHECK (length(lessons) <= 500),
  bring text NOT NULL CHECK (length(bring) <= 500),
  PRIMARY KEY (school_id, class_name, weekday),
  FOREIGN KEY (school_id, class_name) REFERENCES school_class
);
CALL hold_school_content('timetable_day');

-- Replaces the usual day, on one date.
CREATE TABLE timetable_change (
  school_id text NOT NULL,
  class_name text NOT NULL,
  day date NOT NULL,
  lessons text NOT NULL CHECK (length(lessons) <= 500),
  bring text NOT NULL CHECK (length(bring) <= 500),
  no_school boolean NOT NULL,
  PRIMARY KEY (school_id, class_name, day),
  FOREIGN KEY (school_id, class_name) REFERENCES school_class
);
CALL hold_school_content('timetable_change');

-- Names that are masked in questions, beside what the general rules find.
CREATE TABLE masked_name (
  school_id text NOT NULL REFERENCES school,
  name text NOT NULL CHECK (length(name) BETWEEN 2 AND 50),
  PRIMARY KEY (school_id, name)
);
CALL hold_school_content('masked_name');
GRANT SELECT, INSERT, UPDATE, DELETE ON timetable_day, timetable_change TO asunani_staff;
GRANT SELECT, INSERT, DELETE ON masked_name TO asunani_staff;
