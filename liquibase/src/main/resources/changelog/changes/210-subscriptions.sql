--liquibase formatted sql

--changeset asunani:subscriptions splitStatements:false
-- An address that is read again and again. It is a secret, so the student role has no grant here.
CREATE TABLE feed (
  -- That of the school's source or, with no school, of the board's publication.
  id uuid PRIMARY KEY,
  school_id text,
  address text NOT NULL,
  tried_at timestamptz NOT NULL,
  -- By the database's clock, when the last reading that was stored began. An older one is dropped.
  began_at timestamptz NOT NULL,
  read_at timestamptz NOT NULL,
  -- The fingerprint of the notices last read, when they were worked out, and the source's revision
  -- after that. If the source has another revision, someone has undone them.
  seen text NOT NULL,
  seen_at timestamptz NOT NULL,
  seen_revision integer NOT NULL,
  remarks jsonb NOT NULL,
  waiting jsonb,
  -- Marks of the personal details that someone has accepted.
  allowed text[] NOT NULL DEFAULT '{}',
  failing_since timestamptz,
  problem jsonb,
  FOREIGN KEY (school_id, id) REFERENCES notice_source ON DELETE CASCADE
);
CREATE INDEX feed_by_school ON feed (school_id);
CALL isolate_by_school('feed');
CREATE POLICY of_the_board ON feed TO asunani_staff USING (school_id IS NULL);

-- A notice, a file or an address that an admin publishes once, for many schools.
CREATE TABLE publication (
  id uuid PRIMARY KEY,
  name text NOT NULL UNIQUE CHECK (length(name) BETWEEN 1 AND 200),
  kind text NOT NULL CHECK (kind IN ('notice', 'file', 'address')),
  -- NULL: every school, those added later included.
  schools text[],
  choices jsonb NOT NULL,
  version integer NOT NULL,
  -- Rises with every version and every undo.
  revision integer NOT NULL
);
CREATE TABLE publication_version (
  publication_id uuid NOT NULL,
  version integer NOT NULL,
  reading jsonb NOT NULL,
  PRIMARY KEY (publication_id, version)
);
ALTER TABLE publication ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
ALTER TABLE publication_version ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY directory ON publication TO asunani_staff USING (true);
CREATE POLICY directory ON publication_version TO asunani_staff USING (true);

-- The source by which one school has a publication. It outlives the publication until that school's
-- notices are withdrawn.
CREATE TABLE publication_copy (
  school_id text NOT NULL,
  publication_id uuid NOT NULL,
  source_id uuid NOT NULL,
  -- The publication's, when it was last delivered.
  revision integer NOT NULL,
  -- Why the school does not have all of it.
  problem jsonb,
  PRIMARY KEY (school_id, publication_id),
  FOREIGN KEY (school_id, source_id) REFERENCES notice_source ON DELETE CASCADE
);
CALL isolate_by_school('publication_copy');
CALL show_across_schools('publication_copy');
GRANT SELECT, INSERT, UPDATE, DELETE ON feed, publication, publication_version, publication_copy
  TO asunani_staff;
