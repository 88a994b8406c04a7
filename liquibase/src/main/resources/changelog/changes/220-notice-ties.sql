--liquibase formatted sql

--changeset asunani:notice-ties splitStatements:false
CREATE INDEX notice_by_original ON notice (school_id, corrects) WHERE corrects IS NOT NULL;

-- A notice and its corrections stand and end together, whether a teacher or a source changes one.
-- Each row passes the change to its neighbours, and they to theirs. The revision moves, so that a
-- form which was opened before cannot put the old value back.
CREATE FUNCTION keep_tied_notices_together() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  -- Nearly all notices have no tie, and thousands may be changed at once.
  IF NEW.corrects IS NULL THEN
    PERFORM FROM notice WHERE school_id = NEW.school_id AND corrects = NEW.key;
    IF NOT FOUND THEN
      RETURN NULL;
    END IF;
  END IF;
  IF NEW.withdrawn_at IS DISTINCT FROM OLD.withdrawn_at THEN
    -- An earlier release could withdraw a correction alone. That one stays withdrawn.
    UPDATE notice SET withdrawn_at = NEW.withdrawn_at, revision = revision + 1
    WHERE school_id = NEW.school_id AND (withdrawn_at IS NULL) <> (NEW.withdrawn_at IS NULL)
      AND (key = NEW.corrects
           OR corrects = NEW.key AND withdrawn_at IS NOT DISTINCT FROM OLD.withdrawn_at);
  END IF;
  IF NEW.shown_until IS DISTINCT FROM OLD.shown_until THEN
    UPDATE notice SET shown_until = NEW.shown_until, revision = revision + 1
    WHERE school_id = NEW.school_id AND (key = NEW.corrects OR corrects = NEW.key)
      AND shown_until IS DISTINCT FROM NEW.shown_until;
  END IF;
  IF NEW.shown_from IS DISTINCT FROM OLD.shown_from THEN
    -- A correction may appear after its original, but never before.
    UPDATE notice SET shown_from = NEW.shown_from, revision = revision + 1
    WHERE school_id = NEW.school_id AND corrects = NEW.key
      AND (shown_from = OLD.shown_from OR coalesce(shown_from, '-infinity') < NEW.shown_from);
  END IF;
  RETURN NULL;
END $$;
CREATE TRIGGER tied_together AFTER UPDATE OF withdrawn_at, shown_from, shown_until ON notice
  FOR EACH ROW EXECUTE FUNCTION keep_tied_notices_together();

--changeset asunani:notice-erasing
-- Erasing a notice deletes it, and blanks the answers that were drawn from it.
GRANT DELETE ON notice TO asunani_staff;
GRANT UPDATE (answer) ON message TO asunani_staff;
