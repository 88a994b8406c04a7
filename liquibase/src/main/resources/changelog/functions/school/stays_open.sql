--liquibase formatted sql

--changeset asunani:stays_open runOnChange:true splitStatements:false
-- Whether the school is open. If so, it stays open until this transaction ends. The lock is not on the
-- school's row, so those who hold it keep nobody waiting but close_school.
CREATE OR REPLACE FUNCTION stays_open(of_school text) RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
  PERFORM pg_advisory_xact_lock_shared(hashtextextended('open ' || of_school, 0));
  RETURN EXISTS (SELECT FROM school WHERE school_id = of_school AND closed_at IS NULL);
END $$;
GRANT EXECUTE ON FUNCTION stays_open TO asunani_staff;
