--liquibase formatted sql

--changeset asunani:conversations splitStatements:false
-- An answered question. The question is masked; sweep deletes the row after the school's retention.
CREATE TABLE message (
  school_id text NOT NULL,
  id uuid NOT NULL,
  class_name text NOT NULL,
  -- A hash of link, device and conversation, for follow-ups. Staff cannot read it.
  thread text NOT NULL,
  asked_at timestamptz NOT NULL,
  question text NOT NULL,
  answer text NOT NULL,
  source_keys text[] NOT NULL,
  -- The model said that the notices do not tell.
  unanswered boolean NOT NULL,
  marked_wrong boolean NOT NULL DEFAULT false,
  -- A teacher has taken it off their list.
  handled boolean NOT NULL DEFAULT false,
  PRIMARY KEY (school_id, id),
  FOREIGN KEY (school_id, id) REFERENCES ledger,
  FOREIGN KEY (school_id, class_name) REFERENCES school_class
);
CREATE INDEX message_by_thread ON message (school_id, thread, asked_at);
CREATE INDEX message_for_teachers ON message (school_id, asked_at)
  WHERE (unanswered OR marked_wrong) AND NOT handled;
CALL isolate_by_school('message');
GRANT SELECT, INSERT, UPDATE (marked_wrong) ON message TO asunani_student;
GRANT SELECT (school_id, id, class_name, asked_at, question, answer, source_keys, unanswered,
              marked_wrong, handled), UPDATE (handled), DELETE ON message TO asunani_staff;

-- A school's own helplines. With none, its country's defaults are shown.
CREATE TABLE helpline (
  school_id text NOT NULL REFERENCES school,
  position integer NOT NULL CHECK (position BETWEEN 1 AND 10),
  name text NOT NULL CHECK (length(name) BETWEEN 1 AND 100),
  contact text NOT NULL CHECK (length(contact) BETWEEN 1 AND 200),
  hours text NOT NULL CHECK (length(hours) <= 100),
  PRIMARY KEY (school_id, position)
);
CALL isolate_by_school('helpline');
GRANT SELECT ON helpline TO asunani_student;
GRANT SELECT, INSERT, DELETE ON helpline TO asunani_staff;

-- Class, time and category. Never the text, and never the device.
CREATE TABLE help_call (
  school_id text NOT NULL,
  id uuid NOT NULL DEFAULT gen_random_uuid(),
  class_name text NOT NULL,
  category text NOT NULL CHECK (category IN
    ('self_harm', 'eating', 'abuse', 'bullying', 'sexual', 'friend', 'other')),
  first_at timestamptz NOT NULL,
  last_at timestamptz NOT NULL,
  times integer NOT NULL DEFAULT 1,
  mailed_at timestamptz,
  seen_at timestamptz,
  PRIMARY KEY (school_id, id),
  FOREIGN KEY (school_id, class_name) REFERENCES school_class
);
CREATE INDEX help_call_by_time ON help_call (school_id, first_at);
CALL isolate_by_school('help_call');
GRANT SELECT, UPDATE (mailed_at, seen_at) ON help_call TO asunani_staff;

-- Records a call from a live link. For an hour, or until staff have seen it, repeats from the
-- class in the same category join it. It does not lock the gate: help must not wait on money.
CREATE FUNCTION record_help_call(of_school text, of_link uuid, about text, now timestamptz)
RETURNS boolean LANGUAGE plpgsql SECURITY DEFINER SET search_path = public, pg_temp AS $$
DECLARE
  of_class text;
BEGIN
  PERFORM set_config('asunani.school', of_school, true);
  SELECT class_name INTO of_class FROM class_link
  WHERE school_id = of_school AND id = of_link AND revoked_at IS NULL AND expires_at > now;
  IF NOT FOUND THEN
    RETURN false;
  END IF;

  PERFORM pg_advisory_xact_lock(hashtextextended(of_school || '/' || of_class || '/' || about, 0));
  UPDATE help_call SET times = times + 1, last_at = greatest(last_at, now)
  WHERE school_id = of_school AND class_name = of_class AND category = about
    AND first_at > now - interval '1 hour' AND seen_at IS NULL;
  IF NOT FOUND THEN
    INSERT INTO help_call (school_id, class_name, category, first_at, last_at)
    VALUES (of_school, of_class, about, now, now);
  END IF;
  RETURN true;
END $$;
GRANT EXECUTE ON FUNCTION record_help_call TO asunani_student;
