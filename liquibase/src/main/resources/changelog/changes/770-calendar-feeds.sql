--liquibase formatted sql

--changeset asunani:calendar-feeds
-- SHA-256 of ClassLink.calendarPath, in hex. It follows from the code's hash, so printed links have
-- one too, and no statement has the address itself as a parameter.
ALTER TABLE class_link ADD COLUMN calendar_hash text NOT NULL UNIQUE GENERATED ALWAYS AS (
  encode(sha256((
    '/calendar/' || encode(sha256(('calendar:' || code_hash)::bytea), 'hex') || '.ics')::bytea), 'hex')
) STORED;
CREATE POLICY calendar_holder ON class_link FOR SELECT TO asunani_student
  USING (calendar_hash = ANY (string_to_array(current_setting('asunani.link_hashes', true), ',')));
