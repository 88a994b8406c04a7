--liquibase formatted sql

--changeset asunani:attachments
-- A notice's PDFs and photos, which users call its original. A file never changes, and is deleted
-- once no notice names it.
CREATE TABLE attachment (
  school_id text NOT NULL REFERENCES school,
  name text NOT NULL CHECK (name ~ '^[0-9a-f-]{36}\.(pdf|jpg)$'),
  size integer NOT NULL CHECK (size > 0),
  bytes bytea NOT NULL,
  PRIMARY KEY (school_id, name)
);
-- Uncompressed, so that a piece of a file is read without the rest.
ALTER TABLE attachment ALTER COLUMN bytes SET STORAGE EXTERNAL;
ALTER TABLE attachment ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY own_school ON attachment USING (school_id = current_setting('asunani.school', true));
GRANT SELECT ON attachment TO asunani_student;
GRANT SELECT, INSERT, DELETE ON attachment TO asunani_staff;

--changeset asunani:attachments-of-a-notice
ALTER TABLE notice ADD COLUMN attachments text[] NOT NULL DEFAULT '{}';
