--liquibase formatted sql

--changeset asunani:unsettled_streams runOnChange:true splitStatements:false
-- Of an instance's streams, the class views of those whose holds are still open. Only these may be
-- followed: once an answer has committed, only its stored copy tells whether it was marked wrong.
CREATE OR REPLACE FUNCTION unsettled_streams(of_school text, views text[], holds uuid[]) RETURNS text[]
LANGUAGE plpgsql STRICT SECURITY DEFINER SET search_path = public, pg_temp
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off AS $$
BEGIN
  PERFORM set_config('asunani.school', of_school, true);
  RETURN ARRAY(SELECT seen FROM unnest(views, holds) stream (seen, hold_id)
               WHERE EXISTS (SELECT FROM hold WHERE school_id = of_school AND id = hold_id));
END $$;
GRANT EXECUTE ON FUNCTION unsettled_streams TO asunani_student;
