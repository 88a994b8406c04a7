--liquibase formatted sql

--changeset asunani:note_language_change runOnChange:true splitStatements:false
-- Changes a school's content_version when its languages change.
CREATE OR REPLACE FUNCTION note_language_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  NEW.content_version := pg_current_xact_id();
  RETURN NEW;
END $$;

--changeset asunani:languages_changed-on-school runOnChange:true
CREATE OR REPLACE TRIGGER languages_changed BEFORE UPDATE OF languages ON school
  FOR EACH ROW WHEN (NEW.languages <> OLD.languages) EXECUTE FUNCTION note_language_change();
