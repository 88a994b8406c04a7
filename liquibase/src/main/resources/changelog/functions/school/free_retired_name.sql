--liquibase formatted sql

--changeset asunani:free_retired_name runOnChange:true splitStatements:false
-- When a class takes a retired class's name, renames the retired one to such as "1-A (2027-03-31)".
-- Its rows follow the new name, so the new class starts clean.
CREATE OR REPLACE FUNCTION free_retired_name() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  retired school_class;
  stem text;
  aside text;
  tries integer := 1;
BEGIN
  SELECT * INTO retired FROM school_class
  WHERE school_id = NEW.school_id AND retired_at IS NOT NULL AND lower(name) = lower(NEW.name);
  IF FOUND THEN
    SELECT left(retired.name, 30) || to_char(retired.retired_at AT TIME ZONE zone, ' (YYYY-MM-DD')
    INTO STRICT stem FROM school WHERE school_id = NEW.school_id;
    aside := stem || ')';
    WHILE EXISTS (SELECT FROM school_class WHERE school_id = NEW.school_id AND lower(name) = lower(aside)) LOOP
      tries := tries + 1;
      aside := stem || ', ' || tries || ')';
    END LOOP;
    UPDATE school_class SET name = aside WHERE school_id = NEW.school_id AND name = retired.name;
  END IF;
  RETURN NEW;
END $$;

--changeset asunani:name_taken-on-school_class runOnChange:true
CREATE OR REPLACE TRIGGER name_taken BEFORE INSERT OR UPDATE OF name ON school_class
  FOR EACH ROW WHEN (NEW.retired_at IS NULL) EXECUTE FUNCTION free_retired_name();
