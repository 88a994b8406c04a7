--liquibase formatted sql

--changeset asunani:texts_to_render runOnChange:true splitStatements:false
-- A school's texts that are still of use, each with the day on which it is first needed. They are made
-- as Original makes them in Java. notice_key is empty for a text that is no notice.
CREATE OR REPLACE FUNCTION texts_to_render(of_school text, local_zone text, today date)
RETURNS TABLE (notice_key text, title text, body text, needed date, written timestamptz)
LANGUAGE sql STABLE AS $$
  SELECT key, title, body,
         -- One that concerns no day comes after the coming week's, unless it is pinned.
         greatest(today, (shown_from AT TIME ZONE local_zone)::date,
                  CASE WHEN NOT pinned THEN coalesce(least(first_day, due), today + 7) END),
         updated_at
  FROM notice WHERE school_id = of_school AND withdrawn_at IS NULL
    AND coalesce(least(shown_until, greatest(last_day, due)) >= today, true)
    AND coalesce(school_year + interval '1 year' > today, true)
  UNION ALL
  -- A plan for a date further off is likely to be revised, so it is not paid for yet.
  SELECT '', title, body, coalesce(day, today + (weekday - extract(isodow FROM today)::integer + 7) % 7), NULL
  FROM timetable_texts(of_school)
  WHERE day BETWEEN today AND today + 35 OR school_year + interval '1 year' > today
  UNION ALL
  -- A closure is shown from a week ahead.
  SELECT '', reason, '', greatest(today, first_day - 7), NULL
  FROM closure WHERE (school_id = of_school OR school_id IS NULL) AND last_day >= today
$$;
GRANT EXECUTE ON FUNCTION texts_to_render TO asunani_staff, asunani_render;
