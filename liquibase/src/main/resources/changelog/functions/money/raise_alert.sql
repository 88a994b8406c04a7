--liquibase formatted sql

--changeset asunani:raise_alert runOnChange:true splitStatements:false
-- Records an alert for finance, once. A closed school gets none: an answer that is settled after the
-- closing is always over its limit of zero.
CREATE OR REPLACE FUNCTION raise_alert(of_school text, of_kind text, in_period date, about text,
                                       now timestamptz)
RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO alert (school_id, kind, period, subject, raised_at)
  SELECT school_id, of_kind, in_period, about, now FROM school
  WHERE school_id = of_school AND closed_at IS NULL
  ON CONFLICT DO NOTHING;
END $$;
