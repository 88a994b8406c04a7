--liquibase formatted sql

--changeset asunani:school_obstacles runOnChange:true splitStatements:false
-- For the console: all that would stop a new question at each of these schools, by admit_question's
-- rules. It locks and counts nothing. It sets each school in turn, as its caller could, so that one
-- query serves a whole board and no policy has to show links across schools.
CREATE OR REPLACE FUNCTION school_obstacles(schools text[], now timestamptz,
                                            -- NULL where the deployment has no model.
                                            for_model text, at_location text, in_currency text, rate numeric,
                                            max_input integer, max_output integer)
RETURNS TABLE (of_school text, obstacles text[])
LANGUAGE plpgsql AS $$
DECLARE
  callers_school text := current_setting('asunani.school', true);
  today date;
BEGIN
  FOR of_school, today IN
    SELECT school_id, (now AT TIME ZONE zone)::date FROM school WHERE school_id = ANY (schools)
  LOOP
    PERFORM set_config('asunani.school', of_school, true);
    SELECT array_remove(ARRAY[
      CASE WHEN school.closed_at IS NOT NULL THEN 'closed' END,
      CASE WHEN links.live = 0 THEN 'no_link' END,
      CASE WHEN for_model IS NULL THEN 'no_model_deployed' END,
      CASE WHEN NOT school.uses_model THEN 'no_model' END,
      CASE WHEN price.hold IS NULL THEN 'no_price' END,
      CASE WHEN deployment.currency IS DISTINCT FROM in_currency THEN 'other_currency' END,
      CASE WHEN deployment.paused THEN 'all_paused' END,
      CASE WHEN gate.paused THEN 'paused' END,
      CASE WHEN gate.device_per_minute = 0 THEN 'zero_device_per_minute' END,
      CASE WHEN gate.link_per_minute = 0 THEN 'zero_link_per_minute' END,
      CASE WHEN gate.link_per_day = 0 THEN 'zero_link_per_day'
           WHEN links.fewest_today >= gate.link_per_day THEN 'links_used_up' END,
      CASE WHEN gate.daily_questions = 0 THEN 'zero_daily_questions'
           WHEN daily.questions >= gate.daily_questions THEN 'day_used_up' END,
      CASE WHEN money.limit_micros = 0 THEN 'zero_monthly'
           WHEN money.spent + price.hold > money.limit_micros THEN 'money_used_up'
           WHEN money.spent + money.held + price.hold > money.limit_micros THEN 'money_held' END
      ], NULL)
    INTO STRICT obstacles
    FROM school CROSS JOIN deployment
    JOIN school_gate gate ON gate.school_id = of_school
    LEFT JOIN day_spend daily ON daily.school_id = of_school AND daily.day = today
    LEFT JOIN month_spend spend ON spend.school_id = of_school AND spend.month = month_of(today)
    LEFT JOIN (SELECT worst_case_cost(in_force, rate, max_input, max_output) AS hold
               FROM price_in_force(for_model, at_location, today) in_force) price ON true
    CROSS JOIN LATERAL (SELECT gate.monthly_micros + coalesce(spend.top_up_micros, 0) AS limit_micros,
                               coalesce(spend.spent_micros, 0) AS spent,
                               coalesce(spend.held_micros, 0) AS held) money
    -- A teacher's preview is no student's way in.
    CROSS JOIN (SELECT count(*) AS live,
                       min(coalesce((SELECT questions FROM link_day WHERE school_id = of_school
                                       AND link_id = link.id AND day = today), 0)) AS fewest_today
                FROM class_link link
                WHERE link.school_id = of_school AND NOT preview
                  AND revoked_at IS NULL AND tstzrange(starts_at, expires_at) @> now) links
    WHERE school.school_id = of_school;
    RETURN NEXT;
  END LOOP;
  PERFORM set_config('asunani.school', coalesce(callers_school, ''), true);
END $$;
GRANT EXECUTE ON FUNCTION school_obstacles TO asunani_staff;
