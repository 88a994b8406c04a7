--liquibase formatted sql

--changeset asunani:years-for-the-migration splitStatements:false
-- The first day of the school year that a day lies in, as SchoolYear had it when this was written.
-- What was written after an early start, about a day before the year begins, is the new year's.
CREATE FUNCTION migrated_year(of_school school, day date, written timestamptz) RETURNS date
LANGUAGE plpgsql STABLE AS $$
DECLARE
  ending text := coalesce(of_school.year_end, CASE
    WHEN of_school.country IN ('JP', 'IN') THEN '03-31'
    WHEN of_school.country = 'KR' THEN '02-29'
    WHEN of_school.country = 'TH' THEN '04-30'
    WHEN of_school.country = 'PH' THEN '05-31'
    WHEN of_school.country = 'US' THEN '06-30'
    WHEN of_school.country IN ('AR', 'AU', 'BR', 'CL', 'KE', 'MY', 'NZ', 'PE', 'SG', 'UY', 'ZA') THEN '12-31'
    ELSE '07-31' END);
  -- 2000 has a 29 February, and 1 March follows February's last day in any year.
  begins text := to_char(('2000-' || replace(ending, '02-28', '02-29'))::date + 1, '-MM-DD');
  first_day date := (extract(year FROM day) || begins)::date;
BEGIN
  IF first_day > day THEN
    first_day := first_day - interval '1 year';
  END IF;
  IF first_day < of_school.started_year AND written >= (
       SELECT max(at) FROM audit_event WHERE school_id = of_school.school_id AND action = 'year.started')
     AND day >= (written AT TIME ZONE of_school.zone)::date THEN
    RETURN of_school.started_year;
  END IF;
  RETURN first_day;
END $$;

--changeset asunani:show-schools-to-notice-migration
-- Row-level security binds the owner too. 699-version-7.sql drops this again.
CREATE POLICY migrating ON school FOR SELECT TO CURRENT_USER USING (true);

--changeset asunani:notices-have-years
ALTER TABLE notice
  -- The first day of the year whose class or year group it is for.
  ADD COLUMN school_year date,
  -- Set on a teacher's text, once the source has changed the notice that it corrects or was an edit of.
  ADD COLUMN overtaken text CHECK (overtaken IN ('edit', 'correction')),
  ADD CHECK (overtaken IS NULL OR corrects IS NOT NULL);
