--liquibase formatted sql

--changeset asunani:close_school runOnChange:true splitStatements:false
-- Erases a school's content and people. A refusal is a result, and changes nothing.
CREATE OR REPLACE FUNCTION close_school(of_school text, now timestamptz) RETURNS text
LANGUAGE plpgsql SECURITY DEFINER SET search_path = public, pg_temp AS $$
DECLARE
  closing school;
  hidden regclass;
BEGIN
  SELECT erased INTO hidden FROM erased_tables() erased
  WHERE NOT EXISTS (SELECT FROM pg_policy WHERE polrelid = erased AND polname = 'own_school');
  IF FOUND THEN
    RAISE EXCEPTION '% lacks the policy own_school, so its rows might escape erasing', hidden;
  END IF;

  PERFORM set_config('asunani.school', of_school, true);
  PERFORM pg_advisory_xact_lock(hashtextextended('open ' || of_school, 0));
  SELECT * INTO STRICT closing FROM school WHERE school_id = of_school FOR NO KEY UPDATE;
  IF closing.closed_at IS NOT NULL THEN
    RETURN 'closed_already';
  END IF;
  -- A limits file concerns the whole board, and so does not ask stays_open.
  PERFORM pg_advisory_xact_lock(hashtextextended('limits', 0));
  PERFORM lock_gate(of_school);
  -- A new call for help needs its class's row, so it is either seen below or never recorded.
  PERFORM FROM school_class WHERE school_id = of_school FOR UPDATE;
  PERFORM FROM class_link WHERE school_id = of_school FOR UPDATE;
  IF EXISTS (SELECT FROM help_call WHERE school_id = of_school AND seen_at IS NULL) THEN
    RETURN 'unseen_call';
  END IF;

  -- One statement, so that foreign keys are checked at its end and the order does not matter.
  EXECUTE (SELECT format('WITH %s SELECT', string_agg(
             format('erased_%s AS (DELETE FROM %s WHERE school_id = $1)', erased::oid, erased), ', '))
           FROM erased_tables() erased)
  USING of_school;

  UPDATE school SET name = school_id, closed_at = now WHERE school_id = of_school;
  UPDATE school_gate SET monthly_micros = 0, paused = false WHERE school_id = of_school;
  INSERT INTO month_spend (school_id, month, monthly_micros)
  VALUES (of_school, month_of((now AT TIME ZONE closing.zone)::date), 0)
  ON CONFLICT (school_id, month) DO UPDATE SET monthly_micros = 0, top_up_micros = 0;
  RETURN 'closed';
END $$;
GRANT EXECUTE ON FUNCTION close_school TO asunani_staff;
