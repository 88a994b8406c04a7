--liquibase formatted sql

--changeset asunani:admit_question runOnChange:true splitStatements:false
-- The admission rule: whether a student's question may be answered. It locks the school's gate, checks
-- every limit on a fresh read, and only then writes. A refusal is a verdict, not an error. A wait of
-- over 500 ms for the lock is an error. These verdicts let the question go on:
--
--   admitted   takes the minute's rates, a slot of the day and a hold
--   stored     takes the rates, saves the student's message as hold_id, and returns the answer
--   following  takes the rates; the caller's instance is already streaming the answer
--
-- The planner's settings, here and in the other functions that a question calls, plan each statement
-- once, as a plain index scan. That stays right as tables grow, and, unlike a bitmap scan, marks the
-- index entries of ended holds as dead.
CREATE OR REPLACE FUNCTION admit_question(
    of_school text, of_link uuid, device text, hold_id uuid,
    now timestamptz, hold_expires_at timestamptz,
    for_model text, at_location text, in_currency text, rate numeric,
    max_input integer, max_output integer,
    may_call boolean, in_thread text, turns_since timestamptz,
    -- NULL from here on, for a question that is never shared.
    for_key text, asked text,
    -- The school's content_version and country when the caller found nothing to mask.
    masked_by text,
    -- The class views for which the caller is already streaming an answer to it.
    streaming text[],
    OUT verdict text, OUT retry_at timestamptz, OUT held bigint,
    OUT expired_holds integer, OUT follows_up boolean, OUT seen text,
    OUT stored_text text, OUT stored_keys text[],
    OUT stored_titles text[], OUT stored_unanswered boolean)
LANGUAGE plpgsql SECURITY DEFINER SET search_path = public, pg_temp SET lock_timeout = '500ms'
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off AS $$
DECLARE
  local_zone text;
  school_uses_model boolean;
  today date;
  this_minute timestamptz := date_trunc('minute', now, 'UTC');
  price model_price;
  gate school_gate;
  asker_state record;
  state record;
  original uuid;
BEGIN
  PERFORM set_config('asunani.school', of_school, true);
  SELECT zone, uses_model INTO STRICT local_zone, school_uses_model
  FROM school WHERE school_id = of_school;
  today := (now AT TIME ZONE local_zone)::date;
  expired_holds := 0;

  SELECT * INTO price FROM price_in_force(for_model, at_location, today);
  IF NOT FOUND THEN
    verdict := 'no_price';
    RETURN;
  END IF;
  held := worst_case_cost(price, rate, max_input, max_output);

  gate := lock_gate(of_school);
  expired_holds := end_expired_holds(gate, now);

  -- 1. May this student ask? A statement of its own, so its snapshot is taken after the lock.
  SELECT deployment.currency, deployment.paused AS all_paused,
         EXISTS (SELECT FROM class_link WHERE school_id = of_school AND id = of_link
                   AND revoked_at IS NULL AND tstzrange(starts_at, expires_at) @> now) AS link_live,
         coalesce((SELECT questions FROM minute_rate WHERE school_id = of_school
                     AND minute = this_minute AND asker = device), 0) AS device_minute,
         coalesce((SELECT questions FROM minute_rate WHERE school_id = of_school
                     AND minute = this_minute AND asker = of_link::text), 0) AS link_minute,
         EXISTS (SELECT FROM message WHERE school_id = of_school AND thread = in_thread
                   AND asked_at > turns_since) AS has_turns,
         (SELECT content_version::text || country FROM school WHERE school_id = of_school) AS masking
  INTO STRICT asker_state FROM deployment WHERE only_row;
  follows_up := asker_state.has_turns;
  verdict := CASE
    WHEN asker_state.currency IS DISTINCT FROM in_currency THEN 'other_currency'
    WHEN NOT asker_state.link_live THEN 'link_gone'
    WHEN gate.paused OR asker_state.all_paused THEN 'paused'
    WHEN NOT school_uses_model THEN 'no_model'
    WHEN asker_state.device_minute >= gate.device_per_minute THEN 'rate_limited_device'
    WHEN asker_state.link_minute >= gate.link_per_minute THEN 'rate_limited_link'
  END;

  -- 2. Has a classmate just asked the same?
  IF verdict IS NULL AND for_key IS NOT NULL AND NOT follows_up THEN
    IF masked_by IS DISTINCT FROM asker_state.masking THEN
      verdict := 'stale_index';
    ELSE
      seen := class_view(of_school, of_link, now);
      SELECT message.id, answer, source_keys, source_titles, unanswered
      INTO original, stored_text, stored_keys, stored_titles, stored_unanswered
      FROM shared_answer shared
      JOIN message ON (message.school_id, message.id) = (shared.school_id, shared.message_id)
      WHERE shared.school_id = of_school AND shared.class_view = seen AND question_key = for_key
        AND expires_at > now;
      verdict := CASE WHEN FOUND THEN 'stored' WHEN seen = ANY (streaming) THEN 'following' END;
    END IF;
  END IF;

  -- 3. May the model be called?
  IF verdict IS NULL AND NOT may_call THEN
    verdict := 'not_shared';
  ELSIF verdict IS NULL THEN
    SELECT coalesce((SELECT questions FROM link_day WHERE school_id = of_school
                       AND link_id = of_link AND day = today), 0) AS link_today,
           coalesce((SELECT questions FROM day_spend WHERE school_id = of_school
                       AND day = today), 0) AS school_today,
           gate.monthly_micros + coalesce(spend.top_up_micros, 0) AS limit_micros,
           coalesce(spend.spent_micros, 0) AS spent_micros,
           coalesce(spend.held_micros, 0) AS held_micros
    INTO STRICT state
    FROM (SELECT) one_row
    LEFT JOIN month_spend spend ON spend.school_id = of_school AND spend.month = month_of(today);
    verdict := CASE
      WHEN state.link_today >= gate.link_per_day THEN 'rate_limited_link_daily'
      WHEN state.school_today >= gate.daily_questions THEN 'rate_limited_school_daily'
      -- Zero stops questions, even to a model that costs nothing.
      WHEN state.limit_micros = 0 OR state.spent_micros + held > state.limit_micros
        THEN 'spend_limit_reached'
      WHEN state.spent_micros + state.held_micros + held > state.limit_micros THEN 'busy'
      ELSE 'admitted'
    END;
    IF verdict = 'spend_limit_reached' AND state.limit_micros > 0 THEN
      PERFORM raise_alert(of_school, 'spend_100', month_of(today), state.limit_micros::text, now);
    ELSIF verdict = 'rate_limited_link_daily' AND gate.link_per_day > 0
       OR verdict = 'admitted' AND state.link_today + 1 = gate.link_per_day THEN
      PERFORM raise_alert(of_school, 'link_day', today, of_link::text, now);
    END IF;
  END IF;

  IF verdict NOT IN ('admitted', 'stored', 'following') THEN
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
    -- A flood of refusals must not hold the lock over a disk flush each. Whatever a crash then
    -- loses, the next question does again.
    PERFORM set_config('synchronous_commit', 'off', true);
    RETURN;
  END IF;

  -- 4. Count the question, and save the stored answer or take the hold.
  INSERT INTO minute_rate AS counted
  VALUES (of_school, this_minute, device, 1), (of_school, this_minute, of_link::text, 1)
  ON CONFLICT (school_id, minute, asker) DO UPDATE SET questions = counted.questions + 1;
  IF verdict = 'stored' THEN
    PERFORM copy_message(of_school, of_link, original, hold_id, in_thread, asked, now);
  ELSIF verdict = 'admitted' THEN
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
  END IF;
END $$;
GRANT EXECUTE ON FUNCTION admit_question TO asunani_student;
