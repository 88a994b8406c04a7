--liquibase formatted sql

--changeset asunani:slot-apart-from-charge splitStatements:false
-- Whether the question's slot of the day was given back. That no longer follows from the charge: a
-- provider's timeout costs its hold and returns the slot, and a prompt that the provider rejects
-- costs nothing and keeps it. NULL, in earlier rows, means that only 'released' returned it.
ALTER TABLE ledger ADD COLUMN slot_returned boolean;

DROP FUNCTION settle_hold, end_hold;

-- Moves a hold to the ledger, in the period that admitted it, and returns the charge. The caller
-- has locked the gate. A hold that has already ended changes nothing, and gives NULL.
CREATE FUNCTION end_hold(gate school_gate, hold_id uuid, how text,
                         input bigint, cached bigint, output bigint, now timestamptz,
                         return_slot boolean)
RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
  ended hold;
  charge bigint;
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
                      input_tokens, cached_tokens, output_tokens, hold_micros, charged_micros,
                      slot_returned)
  VALUES (ended.school_id, ended.id, ended.link_id, ended.day, ended.admitted_at, now, how,
          ended.model, ended.location, ended.input_usd, ended.cached_usd, ended.output_usd,
          ended.usd_rate, input, cached, output, ended.hold_micros, charge, return_slot);
  -- The month counts the questions that were paid for. The days count slots.
  UPDATE month_spend
  SET spent_micros = spent_micros + charge,
      estimated_micros = estimated_micros + CASE how WHEN 'estimated' THEN charge ELSE 0 END,
      held_micros = held_micros - ended.hold_micros,
      questions = questions - (how = 'released')::integer
  WHERE school_id = ended.school_id AND month = month_of(ended.day)
  RETURNING * INTO STRICT spend;
  UPDATE day_spend
  SET spent_micros = spent_micros + charge, questions = questions - return_slot::integer
  WHERE school_id = ended.school_id AND day = ended.day;
  IF return_slot THEN
    UPDATE link_day SET questions = questions - 1
    WHERE school_id = ended.school_id AND link_id = ended.link_id AND day = ended.day;
  END IF;
  IF how = 'released' THEN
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

-- Waits longer than admission, and the caller then tries again on a connection that it may wait for.
-- The last argument has a default, so that instances of the release before settle during a rollout.
CREATE FUNCTION settle_hold(of_school text, hold_id uuid, how text,
                            input bigint, cached bigint, output bigint, now timestamptz,
                            return_slot boolean DEFAULT NULL)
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
  RETURN end_hold(lock_gate(of_school), hold_id, how, input, cached, output, now,
                  coalesce(return_slot, how = 'released'));
END $$;
GRANT EXECUTE ON FUNCTION settle_hold TO asunani_student;

-- Charges the holds of instances that died, and returns how many. The caller has locked the gate.
-- The database's clock decides, or an instance whose own ran ahead would end others' live answers.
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

--changeset asunani:help-waits-for-no-row splitStatements:false
-- Records a call from a live link. For an hour, or until staff have seen it, repeats from the
-- class in the same category join it. Help must not wait: the gate is not locked, and a call whose
-- row someone else has locked gets a row of its own.
CREATE OR REPLACE FUNCTION record_help_call(of_school text, of_link uuid, about text, now timestamptz)
RETURNS boolean
LANGUAGE plpgsql SECURITY DEFINER SET search_path = public, pg_temp SET lock_timeout = '100ms' AS $$
DECLARE
  of_class text;
BEGIN
  PERFORM set_config('asunani.school', of_school, true);
  SELECT class_name INTO of_class FROM class_link
  WHERE school_id = of_school AND id = of_link AND expires_at > now
    -- A call can be recorded late, after an outage. What counts is the link as it was then.
    AND (revoked_at IS NULL OR revoked_at > now);
  IF NOT FOUND THEN
    RETURN false;
  END IF;

  PERFORM pg_advisory_xact_lock(hashtextextended(of_school || '/' || of_class || '/' || about, 0));
  UPDATE help_call SET times = times + 1, last_at = greatest(last_at, now)
  WHERE school_id = of_school AND id = (
    SELECT id FROM help_call
    WHERE school_id = of_school AND class_name = of_class AND category = about
      AND first_at > now - interval '1 hour' AND seen_at IS NULL
    ORDER BY first_at DESC LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED);
  IF NOT FOUND THEN
    INSERT INTO help_call (school_id, class_name, category, first_at, last_at)
    VALUES (of_school, of_class, about, now, now);
  END IF;
  RETURN true;
END $$;
