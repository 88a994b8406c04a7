--liquibase formatted sql

--changeset asunani:mailboxes splitStatements:false
-- What one holder of a role has been mailed about one school. Mail is written when it is sent, from
-- what is true then, so it needs no queue: only the previous release still writes to outbox.
CREATE TABLE mailbox (
  school_id text NOT NULL REFERENCES school,
  role text NOT NULL CHECK (role IN ('admin', 'finance', 'teacher', 'safeguarding')),
  email text NOT NULL,
  -- The keys of the current news that they have had. That of a call for help is its id.
  told text[] NOT NULL DEFAULT '{}',
  reminded_at timestamptz,
  -- A sweep is sending, with no connection held. If it dies, the claim lapses.
  claimed_until timestamptz,
  -- When the server last refused their mail for good, unless one has been accepted since.
  refused_at timestamptz,
  PRIMARY KEY (school_id, role, email)
);
CALL isolate_by_school('mailbox');
CALL show_across_schools('mailbox');
GRANT SELECT, INSERT, UPDATE, DELETE ON mailbox TO asunani_staff;

-- How the last sweep found the mail server, for the console, which has no mail settings.
CREATE TABLE mail_server (
  only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
  state text NOT NULL CHECK (state IN ('unset', 'set', 'unreachable'))
);
INSERT INTO mail_server (state) VALUES ('unset');
ALTER TABLE mail_server ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY directory ON mail_server TO asunani_staff USING (true);
GRANT SELECT, UPDATE (state) ON mail_server TO asunani_staff;

--changeset asunani:unseen-calls splitStatements:false
CREATE INDEX help_call_unseen ON help_call (school_id) WHERE seen_at IS NULL;

-- A row for each of these schools that has unseen calls. It enters each school in turn, so that no
-- policy has to show a call's class and category across schools.
CREATE FUNCTION unseen_calls(schools text[])
RETURNS TABLE (school text, calls integer, latest_at timestamptz, unmailed_since timestamptz,
               staff integer, staff_refused integer)
LANGUAGE plpgsql AS $$
DECLARE
  entered text := coalesce(current_setting('asunani.school', true), '');
  each_school text;
BEGIN
  FOREACH each_school IN ARRAY schools LOOP
    PERFORM set_config('asunani.school', each_school, true);
    RETURN QUERY
    WITH holder AS (
      SELECT told, refused_at FROM staff_member LEFT JOIN mailbox USING (school_id, role, email)
      WHERE school_id = each_school AND role = 'safeguarding')
    SELECT each_school, count(*)::integer, max(last_at),
           min(first_at) FILTER (WHERE NOT EXISTS (SELECT FROM holder WHERE id::text = ANY (told))),
           (SELECT count(*)::integer FROM holder), (SELECT count(refused_at)::integer FROM holder)
    FROM help_call WHERE school_id = each_school AND seen_at IS NULL HAVING count(*) > 0;
  END LOOP;
  PERFORM set_config('asunani.school', entered, true);
END $$;
GRANT EXECUTE ON FUNCTION unseen_calls TO asunani_staff;
