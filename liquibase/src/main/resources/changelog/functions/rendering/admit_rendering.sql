--liquibase formatted sql

--changeset asunani:admit_rendering runOnChange:true splitStatements:false
-- As admit_question, for one call that writes these kinds of rendering for one part of a text. It takes
-- a hold and one try of each kind, but no slot of the day. A refusal raises no alert.
CREATE OR REPLACE FUNCTION admit_rendering(of_school text, of_text text, of_part text, kinds text[], new_hold uuid,
                                           now timestamptz, hold_expires_at timestamptz,
                                           for_model text, at_location text, in_currency text, rate numeric,
                                           max_input integer, max_output integer, trier text) RETURNS text
LANGUAGE plpgsql SECURITY DEFINER SET search_path = public, pg_temp SET lock_timeout = '2s' AS $$
DECLARE
  today date;
  price model_price;
  held bigint;
  gate school_gate;
  state record;
  verdict text;
BEGIN
  PERFORM set_config('asunani.school', of_school, true);
  SELECT (now AT TIME ZONE zone)::date INTO STRICT today FROM school WHERE school_id = of_school;
  SELECT * INTO price FROM price_in_force(for_model, at_location, today);
  held := worst_case_cost(price, rate, max_input, max_output);

  gate := lock_gate(of_school);
  PERFORM end_expired_holds(gate, now);

  -- A statement of its own, so that its snapshot is taken after the lock was granted.
  SELECT deployment.currency, deployment.paused OR gate.paused AS paused,
         school.uses_model, school.closed_at, tried.tries, tried.not_before,
         EXISTS (SELECT FROM rendering_outage WHERE tried_by = trier AND not_before > now) AS outage,
         EXISTS (SELECT FROM rendering_try JOIN hold USING (school_id)
                 WHERE school_id = of_school AND text_hash = of_text AND id = hold_id)
           OR EXISTS (SELECT FROM rendering WHERE school_id = of_school AND text_hash = of_text
                        AND kind = ANY (kinds))
           OR EXISTS (SELECT FROM rendering_part WHERE school_id = of_school AND text_hash = of_text
                        AND part_hash = of_part AND kind = ANY (kinds)) AS taken,
         month.limit_micros,
         div(month.limit_micros::numeric * gate.rendering_percent, 100) AS share_micros,
         coalesce(spend.spent_micros, 0) AS spent, coalesce(spend.held_micros, 0) AS open,
         coalesce(spend.rendering_micros, 0) AS own_spent,
         coalesce(spend.rendering_held_micros, 0) AS own_open
  INTO STRICT state
  FROM deployment JOIN school ON school.school_id = of_school
  LEFT JOIN month_spend spend ON spend.school_id = of_school AND spend.month = month_of(today)
  CROSS JOIN (SELECT max(tries) AS tries, max(not_before) AS not_before FROM rendering_try
              WHERE school_id = of_school AND text_hash = of_text AND kind = ANY (kinds)) tried
  CROSS JOIN LATERAL (SELECT gate.monthly_micros + coalesce(spend.top_up_micros, 0) AS limit_micros) month;

  verdict := CASE
    WHEN state.closed_at IS NOT NULL OR state.paused OR NOT state.uses_model THEN 'switched_off'
    -- Zero stops calls, even to a model that costs nothing.
    WHEN state.share_micros = 0 THEN 'no_money'
    WHEN held IS NULL OR state.currency IS DISTINCT FROM in_currency THEN 'no_price'
    WHEN state.taken OR state.tries >= 3 OR state.not_before > now THEN 'not_this_text'
    WHEN state.spent + held > state.limit_micros OR state.own_spent + held > state.share_micros
      THEN 'no_money'
    WHEN state.spent + state.open + held > state.limit_micros
      OR state.own_spent + state.own_open + held > state.share_micros THEN 'busy'
    WHEN state.outage THEN 'outage'
    ELSE 'admitted'
  END;
  IF verdict <> 'admitted' THEN
    RETURN verdict;
  END IF;

  INSERT INTO rendering_try AS tried
  SELECT of_school, of_text, kind, 1, new_hold, NULL, trier FROM unnest(kinds) kind
  ON CONFLICT (school_id, text_hash, kind) DO UPDATE
  SET tries = tried.tries + 1, hold_id = new_hold, tried_by = trier;
  INSERT INTO day_spend (school_id, day, questions) VALUES (of_school, today, 0) ON CONFLICT DO NOTHING;
  INSERT INTO month_spend AS counted (school_id, month, monthly_micros, held_micros, rendering_held_micros)
  VALUES (of_school, month_of(today), gate.monthly_micros, held, held)
  ON CONFLICT (school_id, month) DO UPDATE
  SET monthly_micros = gate.monthly_micros, held_micros = counted.held_micros + held,
      rendering_held_micros = counted.rendering_held_micros + held;
  INSERT INTO hold (school_id, id, kind, day, admitted_at, expires_at, model, location,
                    input_usd, cached_usd, output_usd, usd_rate, hold_micros)
  VALUES (of_school, new_hold, 'rendering', today, now, hold_expires_at, for_model, at_location,
          price.input_usd, price.cached_usd, price.output_usd, rate, held);
  RETURN verdict;
END $$;
GRANT EXECUTE ON FUNCTION admit_rendering TO asunani_render;
