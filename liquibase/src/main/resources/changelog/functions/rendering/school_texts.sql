--liquibase formatted sql

--changeset asunani:school_texts runOnChange:true splitStatements:false
-- The hash of every text that a school still has, including those that are withdrawn or over.
CREATE OR REPLACE FUNCTION school_texts(of_school text) RETURNS TABLE (text_hash text) LANGUAGE sql STABLE AS $$
  SELECT text_hash(title, body) FROM notice WHERE school_id = of_school
  UNION ALL SELECT text_hash(title, body) FROM timetable_texts(of_school)
  UNION ALL SELECT text_hash(reason, '') FROM closure WHERE school_id = of_school OR school_id IS NULL
$$;
GRANT EXECUTE ON FUNCTION school_texts TO asunani_staff;
