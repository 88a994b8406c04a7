--liquibase formatted sql

--changeset asunani:stop_sharing runOnChange:true splitStatements:false
-- Stops sharing an answer once any student marks it wrong, or a notice is erased from it.
CREATE OR REPLACE FUNCTION stop_sharing() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path = public, pg_temp AS $$
DECLARE
  writers_school text := current_setting('asunani.school', true);
BEGIN
  -- An administrator may write with no school set.
  PERFORM set_config('asunani.school', NEW.school_id, true);
  DELETE FROM shared_answer
  WHERE school_id = NEW.school_id AND message_id = coalesce(NEW.copy_of, NEW.id);
  PERFORM set_config('asunani.school', coalesce(writers_school, ''), true);
  RETURN NULL;
END $$;

--changeset asunani:spoiled-on-message runOnChange:true
CREATE OR REPLACE TRIGGER spoiled AFTER UPDATE OF marked_wrong, answer ON message
  FOR EACH ROW EXECUTE FUNCTION stop_sharing();
