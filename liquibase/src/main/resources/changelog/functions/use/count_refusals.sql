--liquibase formatted sql

--changeset asunani:count_refusals runOnChange:true splitStatements:false
-- Counts refused questions. The reason is a verdict of admit_question, or the student function's own.
-- A block by the model's filter has no kind of its own, since it is often a student in trouble.
CREATE OR REPLACE FUNCTION count_refusals(of_school text, of_link uuid, reason text, asked timestamptz,
                                          times integer) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = public, pg_temp SET lock_timeout = '500ms'
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off AS $$
BEGIN
  PERFORM set_config('asunani.school', of_school, true);
  PERFORM lock_gate(of_school);
  PERFORM count_use(of_school, of_link, asked, ARRAY[CASE
    WHEN reason IN ('rate_limited_device', 'rate_limited_link') THEN 'too_fast'
    WHEN reason IN ('rate_limited_link_daily', 'rate_limited_school_daily') THEN 'daily_limit'
    WHEN reason = 'spend_limit_reached' THEN 'spend_limit'
    WHEN reason IN ('paused', 'no_model') THEN 'paused'
    WHEN reason IN ('link_gone', 'out_of_scope', 'busy') THEN reason
    ELSE 'failed'
  END], least(times, 10000)) WHERE times > 0;
END $$;
GRANT EXECUTE ON FUNCTION count_refusals TO asunani_student;
