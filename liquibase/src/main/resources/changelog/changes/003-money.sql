--liquibase formatted sql

--changeset asunani:money splitStatements:false
-- Amounts are millionths of the deployment's currency. Days and months are the school's own, and a
-- month is named by its first day. Only the functions in 004-quota.sql write holds, counters and
-- the ledger.

-- Domains, since a table's CHECK constraints are parsed anew for every statement that writes to it.
CREATE DOMAIN micros AS bigint CHECK (VALUE >= 0);
CREATE DOMAIN tally AS integer CHECK (VALUE >= 0);
CREATE DOMAIN first_of_month AS date CHECK (extract(day FROM VALUE) = 1);
CREATE DOMAIN hold_outcome AS text CHECK (VALUE IN ('charged', 'estimated', 'released'));

-- US dollars per million tokens, from a date until the model's next row.
CREATE TABLE model_price (
  model text NOT NULL,
  location text NOT NULL,
  valid_from date NOT NULL,
  input_usd numeric NOT NULL CHECK (input_usd BETWEEN 0 AND 10000),
  cached_usd numeric NOT NULL CHECK (cached_usd BETWEEN 0 AND 10000),
  output_usd numeric NOT NULL CHECK (output_usd BETWEEN 0 AND 10000),
  PRIMARY KEY (model, location, valid_from)
);
INSERT INTO model_price
SELECT model, location, valid_from::date,
       trim_scale(input * factor), trim_scale(cached * factor), trim_scale(output * factor)
FROM (VALUES ('gemini-3.5-flash-lite', '2026-01-01', 0.30, 0.03, 2.50),
             ('gemini-3.1-flash-lite', '2026-01-01', 0.25, 0.025, 1.50),
             ('gemini-3.5-flash', '2026-01-01', 1.50, 0.15, 9.00),
             ('gemini-3.8-flash', '2026-01-01', 0.75, 0.075, 3.75),
             ('gemini-3.8-flash', '2027-01-01', 1.50, 0.15, 7.50))
       AS list (model, valid_from, input, cached, output),
     (VALUES ('global', 1), ('us', 1.1), ('eu', 1.1)) AS place (location, factor);
GRANT SELECT ON model_price TO asunani_student; -- For asunani doctor.
GRANT SELECT, INSERT, UPDATE, DELETE ON model_price TO asunani_staff;

-- The row that is locked first by whatever reads or changes a school's limits or counters. It
-- stands apart from the school's own row, which foreign keys and notice changes lock.
CREATE TABLE school_gate (
  school_id text PRIMARY KEY REFERENCES school,
  paused boolean NOT NULL DEFAULT false,
  monthly_micros micros NOT NULL,
  daily_questions tally NOT NULL DEFAULT 1000,
  link_per_day tally NOT NULL DEFAULT 300,
  link_per_minute tally NOT NULL DEFAULT 60,
  device_per_minute tally NOT NULL DEFAULT 6
);
CALL isolate_by_school('school_gate');
CALL show_across_schools('school_gate');
GRANT SELECT, INSERT, UPDATE ON school_gate TO asunani_staff;

-- A month's limit is the gate's monthly_micros plus the top-up. No CHECK ties spending to it: a
-- limit may be lowered below what is spent, and a true cost is always recorded.
CREATE TABLE month_spend (
  school_id text NOT NULL REFERENCES school,
  month first_of_month NOT NULL,
  -- The gate's limit as it last stood in this month, for statements of past months.
  monthly_micros micros NOT NULL,
  top_up_micros micros NOT NULL DEFAULT 0,
  spent_micros micros NOT NULL DEFAULT 0,
  -- The part of spent_micros whose true cost is unknown.
  estimated_micros micros NOT NULL DEFAULT 0,
  held_micros micros NOT NULL DEFAULT 0,
  -- Here and below: open holds, and ledger rows that are not 'released'.
  questions tally NOT NULL DEFAULT 0,
  PRIMARY KEY (school_id, month)
) WITH (fillfactor = 50);
CALL isolate_by_school('month_spend');
CALL show_across_schools('month_spend');
GRANT SELECT, INSERT (school_id, month, monthly_micros, top_up_micros),
  UPDATE (monthly_micros, top_up_micros) ON month_spend TO asunani_staff;

CREATE TABLE day_spend (
  school_id text NOT NULL REFERENCES school,
  day date NOT NULL,
  spent_micros micros NOT NULL DEFAULT 0,
  questions tally NOT NULL,
  PRIMARY KEY (school_id, day)
) WITH (fillfactor = 70);
CALL isolate_by_school('day_spend');
CALL show_across_schools('day_spend');

CREATE TABLE link_day (
  school_id text NOT NULL,
  link_id uuid NOT NULL,
  day date NOT NULL,
  questions tally NOT NULL,
  PRIMARY KEY (school_id, link_id, day),
  FOREIGN KEY (school_id, link_id) REFERENCES class_link
) WITH (fillfactor = 70);
CALL isolate_by_school('link_day');
GRANT SELECT ON day_spend, link_day TO asunani_staff;

-- Admissions in one minute by one asker: a link's id, or a device's hash. Sweep deletes old rows.
CREATE TABLE minute_rate (
  school_id text NOT NULL REFERENCES school,
  minute timestamptz NOT NULL,
  asker text NOT NULL,
  questions integer NOT NULL,
  PRIMARY KEY (school_id, minute, asker)
) WITH (fillfactor = 70);
CALL isolate_by_school('minute_rate');
GRANT SELECT (school_id, minute), DELETE ON minute_rate TO asunani_staff;

-- A question in flight, with the most that it can cost. Ending it moves it to the ledger.
CREATE TABLE hold (
  school_id text NOT NULL,
  id uuid NOT NULL,
  link_id uuid NOT NULL,
  day date NOT NULL,
  admitted_at timestamptz NOT NULL,
  expires_at timestamptz NOT NULL,
  model text NOT NULL,
  location text NOT NULL,
  input_usd numeric NOT NULL,
  cached_usd numeric NOT NULL,
  output_usd numeric NOT NULL,
  usd_rate numeric NOT NULL,
  hold_micros micros NOT NULL,
  PRIMARY KEY (school_id, id),
  FOREIGN KEY (school_id, link_id) REFERENCES class_link
);
CREATE INDEX hold_by_expiry ON hold (school_id, expires_at);
CALL isolate_by_school('hold');
GRANT SELECT ON hold TO asunani_staff;

CREATE TABLE ledger (
  school_id text NOT NULL,
  -- The hold's id, so a hold cannot end twice.
  id uuid NOT NULL,
  link_id uuid NOT NULL,
  day date NOT NULL,
  admitted_at timestamptz NOT NULL,
  ended_at timestamptz NOT NULL,
  -- charged: by reported usage. estimated: the hold, since the usage is unknown.
  -- released: the model was not reached; nothing is charged and the day's slot is given back.
  outcome hold_outcome NOT NULL,
  model text NOT NULL,
  location text NOT NULL,
  input_usd numeric NOT NULL,
  cached_usd numeric NOT NULL,
  output_usd numeric NOT NULL,
  usd_rate numeric NOT NULL,
  -- input_tokens includes cached_tokens, and output_tokens includes thinking.
  input_tokens bigint,
  cached_tokens bigint,
  output_tokens bigint,
  hold_micros bigint NOT NULL,
  charged_micros micros NOT NULL,
  PRIMARY KEY (school_id, id),
  FOREIGN KEY (school_id, link_id) REFERENCES class_link
);
CREATE INDEX ledger_by_day ON ledger (school_id, day);
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON ledger
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
CALL isolate_by_school('ledger');
CALL show_across_schools('ledger');
GRANT SELECT ON ledger TO asunani_staff;

CREATE TABLE alert (
  school_id text NOT NULL REFERENCES school,
  -- spend_100: what is left no longer covers one question. over_hold: the model reported more
  -- than the most that the call should have cost.
  kind text NOT NULL CHECK (kind IN ('spend_80', 'spend_100', 'link_day', 'over_hold')),
  -- The month for the spend kinds, the day for the others.
  period date NOT NULL,
  -- Spend kinds: the limit in micros, so a raised limit alerts afresh. link_day: the link's id.
  -- over_hold: the model.
  subject text NOT NULL,
  raised_at timestamptz NOT NULL,
  mailed_at timestamptz,
  PRIMARY KEY (school_id, kind, period, subject)
);
CALL isolate_by_school('alert');
CALL show_across_schools('alert');
GRANT SELECT, UPDATE (mailed_at) ON alert TO asunani_staff;
