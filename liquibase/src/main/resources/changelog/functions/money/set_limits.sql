--liquibase formatted sql

--changeset asunani:set_limits runOnChange:true splitStatements:false
-- Sets the limits of any number of schools. Questions wait at their gates from here to the commit, so
-- it is three statements whatever the number, and should come last in its transaction. The yearly
-- ceiling is not checked here, but by the caller, in CeilingGate.
CREATE OR REPLACE FUNCTION set_limits(limits jsonb, now timestamptz) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  wanted school_gate[] := ARRAY(SELECT row FROM jsonb_populate_recordset(NULL::school_gate, limits) row);
  schools text[] := ARRAY(SELECT school_id FROM unnest(wanted));
BEGIN
  PERFORM set_config('asunani.setting_limits', 'on', true);
  PERFORM set_config('idle_in_transaction_session_timeout', '2s', true);
  IF cardinality(schools) > 1 THEN
    -- Questions are waiting at the gates already locked, so give up well before they do.
    PERFORM set_config('lock_timeout', '200ms', true);
  END IF;
  PERFORM FROM school_gate WHERE school_id = ANY (schools) ORDER BY school_id FOR NO KEY UPDATE;

  UPDATE school_gate gate
  SET monthly_micros = new.monthly_micros, daily_questions = new.daily_questions,
      link_per_day = new.link_per_day, link_per_minute = new.link_per_minute,
      device_per_minute = new.device_per_minute,
      rendering_percent = new.rendering_percent
  FROM unnest(wanted) new WHERE gate.school_id = new.school_id;
  INSERT INTO month_spend (school_id, month, monthly_micros)
  SELECT school_id, month_of((now AT TIME ZONE zone)::date), monthly_micros
  FROM unnest(wanted) JOIN school USING (school_id)
  ON CONFLICT (school_id, month) DO UPDATE SET monthly_micros = excluded.monthly_micros;
  PERFORM set_config('asunani.setting_limits', '', true);
END $$;
GRANT EXECUTE ON FUNCTION set_limits TO asunani_staff;
