--liquibase formatted sql

--changeset asunani:count_loads runOnChange:true splitStatements:false
-- Counts first loads of a link's page. A page is waiting, so it soon gives up, and its commit does not
-- wait for the disk. No question writes these rows, so it leaves the gate alone and delays no admission.
CREATE OR REPLACE FUNCTION count_loads(of_school text, of_link uuid, loaded timestamptz, times integer)
RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = public, pg_temp SET lock_timeout = '100ms'
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off AS $$
BEGIN
  PERFORM set_config('asunani.school', of_school, true);
  PERFORM set_config('synchronous_commit', 'off', true);
  IF times > 0 AND stays_open(of_school) THEN
    -- Two instances would otherwise take the same rows in different orders.
    PERFORM pg_advisory_xact_lock(hashtextextended('loads ' || of_school, 0));
    PERFORM count_use(of_school, of_link, loaded, '{opened}', least(times, 10000));
  END IF;
END $$;
GRANT EXECUTE ON FUNCTION count_loads TO asunani_student;
