--liquibase formatted sql

--changeset asunani:end_expired_holds runOnChange:true splitStatements:false
-- Charges the holds of instances that died, and returns how many. The caller has locked the gate.
-- The database's clock decides, or an instance whose clock ran ahead would end others' live answers.
CREATE OR REPLACE FUNCTION end_expired_holds(gate school_gate, now timestamptz) RETURNS integer
LANGUAGE plpgsql AS $$
DECLARE
  expired uuid;
  ended integer := 0;
BEGIN
  FOR expired IN
    SELECT id FROM hold WHERE school_id = gate.school_id AND expires_at <= statement_timestamp()
  LOOP
    PERFORM end_hold(gate, expired, 'estimated', NULL, NULL, NULL, now, false);
    ended := ended + 1;
  END LOOP;
  RETURN ended;
END $$;
