--liquibase formatted sql

--changeset asunani:lock_gate runOnChange:true splitStatements:false
-- Locks a school's gate row and returns it. Call it before any write: a write first, or FOR UPDATE,
-- would deadlock with the locks that foreign keys take.
CREATE OR REPLACE FUNCTION lock_gate(of_school text) RETURNS school_gate LANGUAGE plpgsql AS $$
DECLARE
  gate school_gate;
BEGIN
  -- A holder that dies or stalls must not keep the school waiting.
  PERFORM set_config('idle_in_transaction_session_timeout', '2s', true);
  SELECT * INTO STRICT gate FROM school_gate WHERE school_id = of_school FOR NO KEY UPDATE;
  RETURN gate;
END $$;
GRANT EXECUTE ON FUNCTION lock_gate TO asunani_staff;
