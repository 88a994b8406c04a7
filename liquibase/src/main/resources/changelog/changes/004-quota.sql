--liquibase formatted sql

--changeset asunani:quota splitStatements:false
-- The entry functions run as the owner, so the student role can move counters and the ledger only
-- through them. Forced row-level security binds the owner too.
--
-- Those on a question's way plan each statement once, as a plain index scan. That stays right as
-- tables grow, and, unlike a bitmap scan, marks the index entries of ended holds as dead.

-- FOR NO KEY UPDATE, before any write: FOR UPDATE, or a write first, deadlocks with foreign keys.
CREATE FUNCTION lock_gate(of_school text) RETURNS school_gate LANGUAGE plpgsql AS $$
DECLARE
  gate school_gate;
BEGIN
  -- A holder that dies or stalls must not keep the school waiting.
  PERFORM set_config('idle_in_transaction_session_timeout', '2s', true);
  SELECT * INTO STRICT gate FROM school_gate WHERE school_id = of_school FOR NO KEY UPDATE;
  RETURN gate;
END $$;

CREATE FUNCTION month_of(day date) RETURNS date LANGUAGE sql IMMUTABLE
RETURN date_trunc('month', day::timestamp)::date;

CREATE FUNCTION raise_alert(of_school text, of_kind text, in_period date, about text, now timestamptz)
RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO alert (school_id, kind, period, subject, raised_at)
  VALUES (of_school, of_kind, in_period, about, now) ON CONFLICT DO NOTHING;
END $$;

-- Moves a hold to the ledger, in the period that admitted it, and returns the charge. The caller
-- has locked the gate. A hold that has already ended changes nothing, and gives NULL.
CREATE FUNCTION end_hold(gate school_gate, hold_id uuid, how text,
                         input bigint, cached bigint, output bigint, now timestamptz)
RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
  ended hold;
  charge bigint;
  slots_back integer := (how = 'released')::integer;
  spend month_spend;
  limit_micros bigint;
BEGIN
  DELETE FROM hold WHERE school_id = gate.school_id AND id = hold_id RETURNING * INTO ended;
  IF NOT FOUND THEN
    RETURN NULL;
  END IF;

  -- Dollars per million tokens are also millionths of a dollar per token.
  charge := CASE how
    WHEN 'charged' THEN ceil(ended.usd_rate * ((input - cached) * ended.input_usd
                                               + cached * ended.cached_usd + output * ended.output_usd))
    WHEN 'estimated' THEN ended.hold_micros
    WHEN 'released' THEN 0
  END;

  INSERT INTO ledger (school_id, id, link_id, day, admitted_at, ended_at, outcome, model, location,
                      input_usd, cached_usd, output_usd, usd_rate,
                      input_tokens, cached_tokens, output_tokens, hold_micros, charged_micros)
  VALUES (ended.school_id, ended.id, ended.link_id, ended.day, ended.admitted_at, now, how,
          ended.model, ended.location, ended.input_usd, ended.cached_usd, ended.output_usd,
          ended.usd_rate, input, cached, output, ended.hold_micros, charge);
  UPDATE month_spend
  SET spent_micros = spent_micros + charge,
      estimated_micros = estimated_micros + CASE how WHEN 'estimated' THEN charge ELSE 0 END,
      held_micros = held_micros - ended.hold_micros,
      questions = questions - slots_back
  WHERE school_id = ended.school_id AND month = month_of(ended.day)
  RETURNING * INTO STRICT spend;
  UPDATE day_spend SET spent_micros = spent_micros + charge, questions = questions - slots_back
  WHERE school_id = ended.school_id AND day = ended.day;
  IF how = 'released' THEN
    UPDATE link_day SET questions = questions - 1
    WHERE school_id = ended.school_id AND link_id = ended.link_id AND day = ended.day;
    RETURN charge;
  END IF;

  limit_micros := gate.monthly_micros + spend.top_up_micros;
  IF spend.spent_micros >= limit_micros * 0.8 THEN
    PERFORM raise_alert(ended.school_id, 'spend_80', spend.month, limit_micros::text, now);
  END IF;
  IF spend.spent_micros + ended.hold_micros > limit_micros THEN
    PERFORM raise_alert(ended.school_id, 'spend_100', spend.month, limit_micros::text, now);
  END IF;
  IF charge > ended.hold_micros THEN
    PERFORM raise_alert(ended.school_id, 'over_hold', ended.day, ended.model, now);
  END IF;
  RETURN charge;
END $$;

-- Charges the holds of instances that died, and returns how many. The caller has locked the gate.
CREATE FUNCTION end_expired_holds(gate school_gate, now timestamptz) RETURNS integer
LANGUAGE plpgsql AS $$
DECLARE
  expired uuid;
  ended integer := 0;
BEGIN
  FOR expired IN SELECT id FROM hold WHERE school_id = gate.school_id AND expires_at <= now LOOP
    PERFORM end_hold(gate, expired, 'estimated', NULL, NULL, NULL, now);
    ended := ended + 1;
  END LOOP;
  RETURN ended;
END $$;

-- The quota transaction: every gate on a fresh read, then the slot and the hold, all or nothing.
-- A refusal is a verdict, not an error. A wait past 500 ms for the lock is an error.
CREATE FUNCTION admit_question(of_school text, of_link uuid, device text, hold_id uuid,
                               now timestamptz, hold_expires_at timestamptz,
                               for_model text, at_location text, in_currency text, rate numeric,
                               max_input integer, max_output integer,
                               OUT verdict text, OUT retry_at timestamptz, OUT held bigint,
                               OUT expired_holds integer)
LANGUAGE plpgsql SECURITY DEFINER SET search_path = public, pg_temp SET lock_timeout = '500ms'
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off AS $$
DECLARE
  local_zone text;
  school_uses_model boolean;
  today date;
  this_minute timestamptz := date_trunc('minute', now, 'UTC');
  price model_price;
  gate school_gate;
  state record;
BEGIN
  PERFORM set_config('asunani.school', of_school, true);
  SELECT zone, uses_model INTO STRICT local_zone, school_uses_model
  FROM school WHERE school_id = of_school;
  today := (now AT TIME ZONE local_zone)::date;
  expired_holds := 0;

  SELECT * INTO price FROM model_price
  WHERE model = for_model AND location = at_location AND valid_from <= today
  ORDER BY valid_from DESC LIMIT 1;
  IF NOT FOUND THEN
    verdict := 'no_price';
    RETURN;
  END IF;
  held := ceil(rate * (max_input * greatest(price.input_usd, price.cached_usd)
                       + max_output * price.output_usd));

  gate := lock_gate(of_school);
  expired_holds := end_expired_holds(gate, now);

  -- A statement of its own, so that its snapshot is taken after the lock was granted.
  SELECT deployment.currency, deployment.paused AS all_paused,
         EXISTS (SELECT FROM class_link WHERE school_id = of_school AND id = of_link
                   AND revoked_at IS NULL AND expires_at > now) AS link_live,
         coalesce((SELECT questions FROM minute_rate WHERE school_id = of_school
                     AND minute = this_minute AND asker = device), 0) AS device_minute,
         coalesce((SELECT questions FROM minute_rate WHERE school_id = of_school
                     AND minute = this_minute AND asker = of_link::text), 0) AS link_minute,
         coalesce((SELECT questions FROM link_day WHERE school_id = of_school
                     AND link_id = of_link AND day = today), 0) AS link_today,
         coalesce((SELECT questions FROM day_spend WHERE school_id = of_school
                     AND day = today), 0) AS school_today,
         gate.monthly_micros + coalesce(spend.top_up_micros, 0) AS limit_micros,
         coalesce(spend.spent_micros, 0) AS spent_micros,
         coalesce(spend.held_micros, 0) AS held_micros
  INTO STRICT state
  FROM deployment
  LEFT JOIN month_spend spend ON spend.school_id = of_school AND spend.month = month_of(today)
  WHERE deployment.only_row;

  verdict := CASE
    WHEN state.currency IS DISTINCT FROM in_currency THEN 'other_currency'
    WHEN NOT state.link_live THEN 'link_gone'
    WHEN gate.paused OR state.all_paused THEN 'paused'
    WHEN NOT school_uses_model THEN 'no_model'
    WHEN state.device_minute >= gate.device_per_minute THEN 'rate_limited_device'
    WHEN state.link_minute >= gate.link_per_minute THEN 'rate_limited_link'
    WHEN state.link_today >= gate.link_per_day THEN 'rate_limited_link_daily'
    WHEN state.school_today >= gate.daily_questions THEN 'rate_limited_school_daily'
    -- Zero stops questions, even to a model that costs nothing.
    WHEN state.limit_micros = 0 OR state.spent_micros + held > state.limit_micros
      THEN 'spend_limit_reached'
    WHEN state.spent_micros + state.held_micros + held > state.limit_micros THEN 'busy'
    ELSE 'admitted'
  END;

  IF verdict <> 'admitted' THEN
    -- Where the limit is zero, waiting does not help.
    retry_at := CASE
      WHEN verdict = 'rate_limited_device' AND gate.device_per_minute > 0
        OR verdict = 'rate_limited_link' AND gate.link_per_minute > 0
        THEN this_minute + interval '1 minute'
      WHEN verdict = 'rate_limited_link_daily' AND gate.link_per_day > 0
        OR verdict = 'rate_limited_school_daily' AND gate.daily_questions > 0
        THEN (today + 1)::timestamp AT TIME ZONE local_zone
      WHEN verdict = 'spend_limit_reached' AND gate.monthly_micros > 0 AND held <= gate.monthly_micros
        THEN (month_of(today) + interval '1 month') AT TIME ZONE local_zone
      WHEN verdict = 'busy' THEN now + interval '3 seconds'
    END;
    IF verdict = 'spend_limit_reached' AND state.limit_micros > 0 THEN
      PERFORM raise_alert(of_school, 'spend_100', month_of(today), state.limit_micros::text, now);
    ELSIF verdict = 'rate_limited_link_daily' AND gate.link_per_day > 0 THEN
      PERFORM raise_alert(of_school, 'link_day', today, of_link::text, now);
    END IF;
    -- A flood of refusals must not hold the lock over a disk flush each. Whatever a crash then
    -- loses, the next question does again.
    PERFORM set_config('synchronous_commit', 'off', true);
    RETURN;
  END IF;

  INSERT INTO minute_rate AS counted
  VALUES (of_school, this_minute, device, 1), (of_school, this_minute, of_link::text, 1)
  ON CONFLICT (school_id, minute, asker) DO UPDATE SET questions = counted.questions + 1;
  INSERT INTO link_day AS counted VALUES (of_school, of_link, today, 1)
  ON CONFLICT (school_id, link_id, day) DO UPDATE SET questions = counted.questions + 1;
  INSERT INTO day_spend AS counted (school_id, day, questions) VALUES (of_school, today, 1)
  ON CONFLICT (school_id, day) DO UPDATE SET questions = counted.questions + 1;
  INSERT INTO month_spend AS counted (school_id, month, monthly_micros, held_micros, questions)
  VALUES (of_school, month_of(today), gate.monthly_micros, held, 1)
  ON CONFLICT (school_id, month) DO UPDATE
  SET monthly_micros = gate.monthly_micros, held_micros = counted.held_micros + held,
      questions = counted.questions + 1;
  INSERT INTO hold (school_id, id, link_id, day, admitted_at, expires_at, model, location,
                    input_usd, cached_usd, output_usd, usd_rate, hold_micros)
  VALUES (of_school, hold_id, of_link, today, now, hold_expires_at, for_model, at_location,
          price.input_usd, price.cached_usd, price.output_usd, rate, held);
  IF state.link_today + 1 = gate.link_per_day THEN
    PERFORM raise_alert(of_school, 'link_day', today, of_link::text, now);
  END IF;
END $$;

-- Waits longer than admission, and the caller then tries again on a connection that it may wait for.
CREATE FUNCTION settle_hold(of_school text, hold_id uuid, how text,
                            input bigint, cached bigint, output bigint, now timestamptz)
RETURNS bigint
LANGUAGE plpgsql SECURITY DEFINER SET search_path = public, pg_temp SET lock_timeout = '1s'
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off AS $$
BEGIN
  PERFORM set_config('asunani.school', of_school, true);
  -- The answer and the commit follow in the same round trip. A connection that stalls among them
  -- is not idle, so only this frees the gate. PostgreSQL has it from version 17.
  IF current_setting('transaction_timeout', true) IS NOT NULL THEN
    PERFORM set_config('transaction_timeout', '4s', true);
  END IF;
  RETURN end_hold(lock_gate(of_school), hold_id, how, input, cached, output, now);
END $$;

CREATE FUNCTION close_expired_holds(of_school text, now timestamptz) RETURNS integer
LANGUAGE plpgsql SECURITY DEFINER SET search_path = public, pg_temp SET lock_timeout = '4s' AS $$
BEGIN
  PERFORM set_config('asunani.school', of_school, true);
  RETURN end_expired_holds(lock_gate(of_school), now);
END $$;

GRANT EXECUTE ON FUNCTION admit_question, settle_hold TO asunani_student;
GRANT EXECUTE ON FUNCTION lock_gate, month_of, close_expired_holds TO asunani_staff;
