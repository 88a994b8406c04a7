--liquibase formatted sql

--changeset asunani:copy_message runOnChange:true splitStatements:false
-- Gives a student a message of their own with a classmate's answer. The caller has locked the gate,
-- so a rename or a new year comes wholly before or wholly after.
CREATE OR REPLACE FUNCTION copy_message(of_school text, of_link uuid, original uuid, new_id uuid,
                                        in_thread text, asked text, now timestamptz) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
  not_in_notices boolean;
BEGIN
  INSERT INTO message AS copy (school_id, id, class_name, thread, asked_at, question, answer,
                               source_keys, unanswered, handled, copy_of)
  SELECT of_school, new_id, link.class_name, in_thread, now, asked, answer, source_keys,
         unanswered, link.revoked_at IS NOT NULL, original
  FROM message, class_link link
  WHERE message.school_id = of_school AND message.id = original
    AND link.school_id = of_school AND link.id = of_link AND link.class_name = message.class_name
  ON CONFLICT DO NOTHING
  RETURNING copy.unanswered INTO not_in_notices;
  IF FOUND THEN
    PERFORM count_use(of_school, of_link, now,
                      ARRAY['answered', 'shared', CASE WHEN not_in_notices THEN 'not_in_notices' END], 1);
  END IF;
END $$;
