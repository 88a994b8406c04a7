--liquibase formatted sql

--changeset asunani:close_expired_holds runOnChange:true splitStatements:false
-- Locks the gate and calls end_expired_holds, for the sweep.
CREATE OR REPLACE FUNCTION close_expired_holds(of_school text, now timestamptz) RETURNS integer
LANGUAGE plpgsql SECURITY DEFINER SET search_path = public, pg_temp SET lock_timeout = '4s' AS $$
BEGIN
  PERFORM set_config('asunani.school', of_school, true);
  RETURN end_expired_holds(lock_gate(of_school), now);
END $$;
GRANT EXECUTE ON FUNCTION close_expired_holds TO asunani_staff;
