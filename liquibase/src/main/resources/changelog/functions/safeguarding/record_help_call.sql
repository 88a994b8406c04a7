--liquibase formatted sql

--changeset asunani:record_help_call runOnChange:true splitStatements:false
-- Records a call for help from a live link. For an hour, or until staff have seen it, repeats from the
-- class in the same category join it. Help must not wait: the gate is not locked, and a call whose row
-- someone else has locked gets a row of its own.
CREATE OR REPLACE FUNCTION record_help_call(of_school text, of_link uuid, about text, now timestamptz)
RETURNS boolean
LANGUAGE plpgsql SECURITY DEFINER SET search_path = public, pg_temp SET lock_timeout = '100ms' AS $$
DECLARE
  of_class text;
BEGIN
  PERFORM set_config('asunani.school', of_school, true);
  SELECT class_name INTO of_class FROM class_link
  WHERE school_id = of_school AND id = of_link AND expires_at > now
    -- A call can be recorded late, after an outage. What counts is the link as it was then.
    AND (revoked_at IS NULL OR revoked_at > now);
  IF NOT FOUND THEN
    RETURN false;
  END IF;

  PERFORM pg_advisory_xact_lock(hashtextextended(of_school || '/' || of_class || '/' || about, 0));
  UPDATE help_call SET times = times + 1, last_at = greatest(last_at, now)
  WHERE school_id = of_school AND id = (
    SELECT id FROM help_call
    WHERE school_id = of_school AND class_name = of_class AND category = about
      AND first_at > now - interval '1 hour' AND seen_at IS NULL
    ORDER BY first_at DESC LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED);
  IF NOT FOUND THEN
    INSERT INTO help_call (school_id, class_name, category, first_at, last_at)
    VALUES (of_school, of_class, about, now, now);
  END IF;
  RETURN true;
END $$;
GRANT EXECUTE ON FUNCTION record_help_call TO asunani_student;
