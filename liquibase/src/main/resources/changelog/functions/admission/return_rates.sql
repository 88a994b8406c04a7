--liquibase formatted sql

--changeset asunani:return_rates runOnChange:true splitStatements:false
-- Takes a question that the provider throttled off its minute's rates. If a commit's reply is lost it
-- may run twice, which allows one question more in that minute and touches no money.
CREATE OR REPLACE FUNCTION return_rates(of_school text, of_link uuid, device text, asked timestamptz) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = public, pg_temp SET lock_timeout = '1s'
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off AS $$
BEGIN
  PERFORM set_config('asunani.school', of_school, true);
  PERFORM lock_gate(of_school);
  UPDATE minute_rate SET questions = questions - 1
  WHERE school_id = of_school AND minute = date_trunc('minute', asked, 'UTC')
    AND asker IN (device, of_link::text) AND questions > 0;
END $$;
GRANT EXECUTE ON FUNCTION return_rates TO asunani_student;
