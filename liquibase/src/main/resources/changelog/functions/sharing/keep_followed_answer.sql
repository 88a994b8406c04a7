--liquibase formatted sql

--changeset asunani:keep_followed_answer runOnChange:true splitStatements:false
-- Saves the message of a student who followed a classmate's stream to its end.
CREATE OR REPLACE FUNCTION keep_followed_answer(of_school text, of_link uuid, original uuid, new_id uuid,
                                                in_thread text, asked text, now timestamptz) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = public, pg_temp SET lock_timeout = '1s'
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off AS $$
BEGIN
  PERFORM set_config('asunani.school', of_school, true);
  PERFORM lock_gate(of_school);
  PERFORM copy_message(of_school, of_link, original, new_id, in_thread, asked, now);
END $$;
GRANT EXECUTE ON FUNCTION keep_followed_answer TO asunani_student;
