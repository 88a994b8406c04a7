--liquibase formatted sql

--changeset asunani:note_content_change runOnChange:true splitStatements:false
-- Changes a school's content_version when a table that instances cache is written.
CREATE OR REPLACE FUNCTION note_content_change() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path = public, pg_temp AS $$
DECLARE
  changed text := coalesce(NEW.school_id, OLD.school_id);
  writers_school text := current_setting('asunani.school', true);
BEGIN
  -- A migration or an administrator may write with no school set, and must be noticed too.
  PERFORM set_config('asunani.school', changed, true);
  UPDATE school SET content_version = pg_current_xact_id()
  WHERE school_id = changed AND content_version <> pg_current_xact_id();
  IF TG_TABLE_NAME = 'helpline' THEN
    UPDATE school SET helplines_version = pg_current_xact_id() WHERE school_id = changed;
  END IF;
  PERFORM set_config('asunani.school', coalesce(writers_school, ''), true);
  RETURN NULL;
END $$;

--changeset asunani:content_changed-on-notice runOnChange:true
CREATE OR REPLACE TRIGGER content_changed AFTER INSERT OR UPDATE OR DELETE ON notice
  FOR EACH ROW EXECUTE FUNCTION note_content_change();

--changeset asunani:content_changed-on-timetable_day runOnChange:true
CREATE OR REPLACE TRIGGER content_changed AFTER INSERT OR UPDATE OR DELETE ON timetable_day
  FOR EACH ROW EXECUTE FUNCTION note_content_change();

--changeset asunani:content_changed-on-timetable_change runOnChange:true
CREATE OR REPLACE TRIGGER content_changed AFTER INSERT OR UPDATE OR DELETE ON timetable_change
  FOR EACH ROW EXECUTE FUNCTION note_content_change();

--changeset asunani:content_changed-on-masked_name runOnChange:true
CREATE OR REPLACE TRIGGER content_changed AFTER INSERT OR UPDATE OR DELETE ON masked_name
  FOR EACH ROW EXECUTE FUNCTION note_content_change();

--changeset asunani:content_changed-on-helpline runOnChange:true
CREATE OR REPLACE TRIGGER content_changed AFTER INSERT OR UPDATE OR DELETE ON helpline
  FOR EACH ROW EXECUTE FUNCTION note_content_change();

--changeset asunani:content_changed-on-rendering runOnChange:true
-- Students never see unused_since, so setting it must not have the school indexed again.
CREATE OR REPLACE TRIGGER content_changed AFTER INSERT OR DELETE OR UPDATE OF title, body, faithful, hidden ON rendering
  FOR EACH ROW EXECUTE FUNCTION note_content_change();
