--liquibase formatted sql

--changeset asunani:mark_wrong runOnChange:true splitStatements:false
-- A student marks an answer wrong. False if the link's class has no such message. Only the first mark
-- is counted, on the question's day.
CREATE OR REPLACE FUNCTION mark_wrong(of_school text, of_link uuid, message_id uuid) RETURNS boolean
LANGUAGE plpgsql SECURITY DEFINER SET search_path = public, pg_temp SET lock_timeout = '1s' AS $$
DECLARE
  marked boolean;
  asked timestamptz;
BEGIN
  PERFORM set_config('asunani.school', of_school, true);
  SELECT marked_wrong INTO marked FROM message JOIN class_link link USING (school_id, class_name)
  WHERE school_id = of_school AND message.id = message_id AND link.id = of_link;
  IF marked IS DISTINCT FROM false THEN
    RETURN FOUND;
  END IF;
  -- Before the message's row, which is the order of a rename, a new year and a closing.
  PERFORM lock_gate(of_school);
  -- Admissions now wait behind this, and give up after 500 ms.
  PERFORM set_config('lock_timeout', '100ms', true);
  UPDATE message SET marked_wrong = true
  WHERE school_id = of_school AND id = message_id AND NOT marked_wrong RETURNING asked_at INTO asked;
  IF FOUND THEN
    PERFORM count_use(of_school, of_link, asked, '{marked_wrong}', 1);
  END IF;
  RETURN true;
END $$;
GRANT EXECUTE ON FUNCTION mark_wrong TO asunani_student;
