--liquibase formatted sql

--changeset asunani:staff splitStatements:false
-- One role of one person. It is read before any school is known, so the staff role sees it whole.
CREATE TABLE staff_member (
  email text NOT NULL CHECK (email = lower(email) AND length(email) <= 254),
  role text NOT NULL CHECK (role IN ('admin', 'finance', 'teacher', 'safeguarding')),
  school_id text REFERENCES school,
  CHECK ((school_id IS NULL) = (role IN ('admin', 'finance'))),
  UNIQUE NULLS NOT DISTINCT (email, role, school_id)
);
CREATE INDEX staff_member_by_school ON staff_member (school_id);
ALTER TABLE staff_member ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY directory ON staff_member TO asunani_staff USING (true);
GRANT SELECT, INSERT, DELETE ON staff_member TO asunani_staff;

-- The times of a person's latest writes in the console, newest first, in whichever schools.
CREATE TABLE write_rate (
  email text PRIMARY KEY,
  latest timestamptz[] NOT NULL
);
ALTER TABLE write_rate ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY directory ON write_rate TO asunani_staff USING (true);
GRANT SELECT, INSERT, UPDATE (latest) ON write_rate TO asunani_staff;

CREATE TABLE audit_event (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  -- NULL for what concerns the whole board, such as a price.
  school_id text REFERENCES school,
  at timestamptz NOT NULL,
  actor text NOT NULL,
  -- The role that the write needed. It decides who may read the event.
  role text NOT NULL CHECK (role IN ('admin', 'finance', 'teacher', 'safeguarding')),
  action text NOT NULL,
  detail text NOT NULL
);
CREATE INDEX audit_event_by_school ON audit_event (school_id, id);
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON audit_event
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
CALL isolate_by_school('audit_event');
CALL show_across_schools('audit_event');
CREATE POLICY recording ON audit_event FOR INSERT TO asunani_staff WITH CHECK (true);
GRANT SELECT, INSERT ON audit_event TO asunani_staff;

-- Mail that is still to be sent. A sweep claims a row, sends it with no connection held, and deletes
-- it. If that sweep dies, the claim lapses and the next one sends it.
CREATE TABLE outbox (
  school_id text NOT NULL REFERENCES school,
  id uuid NOT NULL DEFAULT gen_random_uuid(),
  recipient text NOT NULL,
  subject text NOT NULL,
  body text NOT NULL,
  queued_at timestamptz NOT NULL,
  claimed_until timestamptz,
  PRIMARY KEY (school_id, id)
);
CALL isolate_by_school('outbox');
GRANT SELECT, INSERT, UPDATE (claimed_until), DELETE ON outbox TO asunani_staff;

--changeset asunani:limits-across-gates
CREATE POLICY setting_limits ON school_gate TO asunani_staff
  USING (current_setting('asunani.setting_limits', true) = 'on');

--changeset asunani:limits-across-months
CREATE POLICY setting_limits ON month_spend TO asunani_staff
  USING (current_setting('asunani.setting_limits', true) = 'on');

--changeset asunani:set-limits splitStatements:false
-- Sets the limits of any number of schools at once. Questions wait at these gates from here to the
-- commit, so it is three statements whatever the number, and should be its transaction's last.
CREATE FUNCTION set_limits(limits jsonb, now timestamptz) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  wanted school_gate[] := ARRAY(SELECT row FROM jsonb_populate_recordset(NULL::school_gate, limits) row);
  schools text[] := ARRAY(SELECT school_id FROM unnest(wanted));
BEGIN
  PERFORM set_config('asunani.setting_limits', 'on', true);
  PERFORM set_config('idle_in_transaction_session_timeout', '2s', true);
  IF cardinality(schools) > 1 THEN
    -- Give up well before the questions do that wait at the gates already taken.
    PERFORM set_config('lock_timeout', '200ms', true);
  END IF;
  PERFORM FROM school_gate WHERE school_id = ANY (schools) ORDER BY school_id FOR NO KEY UPDATE;

  UPDATE school_gate gate
  SET monthly_micros = new.monthly_micros, daily_questions = new.daily_questions,
      link_per_day = new.link_per_day, link_per_minute = new.link_per_minute,
      device_per_minute = new.device_per_minute
  FROM unnest(wanted) new WHERE gate.school_id = new.school_id;
  INSERT INTO month_spend (school_id, month, monthly_micros)
  SELECT school_id, month_of((now AT TIME ZONE zone)::date), monthly_micros
  FROM unnest(wanted) JOIN school USING (school_id)
  ON CONFLICT (school_id, month) DO UPDATE SET monthly_micros = excluded.monthly_micros;
  PERFORM set_config('asunani.setting_limits', '', true);
END $$;
GRANT EXECUTE ON FUNCTION set_limits TO asunani_staff;
