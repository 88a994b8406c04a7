--liquibase formatted sql

-- Only the running code of 0.1.0 used what goes here.

--changeset asunani:outbox-goes labels:several-tables splitStatements:false
-- Its mail is not sent as it stands, since a recipient may have lost the role. The alerts in it become
-- unmailed again, so the next sweep mails them. A call for help is mailed anyway until it is seen.
ALTER TABLE outbox NO FORCE ROW LEVEL SECURITY;
DO $$
DECLARE
  each_school text;
BEGIN
  FOR each_school IN SELECT DISTINCT school_id FROM outbox LOOP
    PERFORM set_config('asunani.school', each_school, true);
    UPDATE alert SET mailed_at = NULL
    WHERE school_id = each_school
      AND mailed_at IN (SELECT queued_at FROM outbox WHERE school_id = each_school);
  END LOOP;
END $$;
DROP TABLE outbox;

--changeset asunani:calls-mailed-at-goes
-- Each person's mailbox says which calls they have been told of.
ALTER TABLE help_call DROP COLUMN mailed_at;

--changeset asunani:first-release-grants-go
-- An answer is marked by mark_wrong, and a class is retired instead of deleted.
REVOKE UPDATE (marked_wrong) ON message FROM asunani_student;
REVOKE DELETE ON school_class FROM asunani_staff;

--changeset asunani:default-arguments-go splitStatements:false
-- CREATE OR REPLACE cannot remove a default, so each function is made again as it is, without them.
DO $$
DECLARE
  name text;
  definition text;
BEGIN
  FOREACH name IN ARRAY ARRAY['admit_question', 'settle_hold'] LOOP
    definition := pg_get_functiondef(name::regproc);
    EXECUTE format('DROP FUNCTION %I', name);
    EXECUTE regexp_replace(definition, ' DEFAULT [^,)]+', '', 'g');
  END LOOP;
END $$;
GRANT EXECUTE ON FUNCTION admit_question, settle_hold TO asunani_student;
