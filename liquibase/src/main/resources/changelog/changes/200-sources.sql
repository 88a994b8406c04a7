--liquibase formatted sql

--changeset asunani:sources splitStatements:false
-- A file or an address whose next version replaces its last.
CREATE TABLE notice_source (
  school_id text NOT NULL REFERENCES school,
  id uuid NOT NULL,
  name text NOT NULL CHECK (length(name) BETWEEN 1 AND 200),
  -- Whether a person chose it by name. If not, any import with one of its keys takes that notice.
  named boolean NOT NULL,
  -- How its file is read.
  choices jsonb NOT NULL DEFAULT '{}',
  -- The version that students see; 0 before the first, and once that is undone.
  version integer NOT NULL DEFAULT 0,
  -- Rises with every version and every undo, so that a form can name what it showed.
  revision integer NOT NULL DEFAULT 0,
  PRIMARY KEY (school_id, id),
  UNIQUE (school_id, name)
);
CALL isolate_by_school('notice_source');

CREATE TABLE source_version (
  school_id text NOT NULL,
  source_id uuid NOT NULL,
  version integer NOT NULL,
  at timestamptz NOT NULL,
  file_name text NOT NULL,
  choices jsonb NOT NULL DEFAULT '{}',
  PRIMARY KEY (school_id, source_id, version),
  FOREIGN KEY (school_id, source_id) REFERENCES notice_source ON DELETE CASCADE
);
CALL isolate_by_school('source_version');

-- One notice in one version, in the source's own words.
CREATE TABLE source_item (
  school_id text NOT NULL,
  source_id uuid NOT NULL,
  version integer NOT NULL,
  -- The notice's key, which stays when a revised file gives the same notice another file_key.
  key text NOT NULL,
  file_key text NOT NULL,
  -- NULL once the notice is erased, and where it was edited before sources were kept.
  said jsonb,
  -- If this version took the notice over: its words until then, and its source unless it had none.
  taken jsonb,
  taken_from uuid,
  -- Whether an earlier version took it, so that only removing the source gives it back.
  taken_earlier boolean NOT NULL DEFAULT false,
  PRIMARY KEY (school_id, source_id, version, key),
  FOREIGN KEY (school_id, source_id, version) REFERENCES source_version ON DELETE CASCADE
);
CREATE INDEX source_item_by_key ON source_item (school_id, key);
CALL isolate_by_school('source_item');

-- What a source last said of a notice. Wherever the notice differs, a teacher has edited it.
CREATE TABLE source_notice (
  school_id text NOT NULL REFERENCES school,
  key text NOT NULL,
  file_key text NOT NULL,
  said jsonb,
  -- Set while a clash waits for a teacher: what the source said before the clash began.
  clash_from jsonb,
  -- The row outlives an erased notice, so that this source does not bring it back.
  erased_from uuid,
  -- What a revised row is recognised by once the notice is erased. See Wording.trace.
  trace jsonb,
  PRIMARY KEY (school_id, key),
  FOREIGN KEY (school_id, erased_from) REFERENCES notice_source ON DELETE CASCADE
);
CALL isolate_by_school('source_notice');
GRANT SELECT, INSERT, UPDATE, DELETE ON notice_source, source_version, source_item, source_notice
  TO asunani_staff;

--changeset asunani:notices-have-sources splitStatements:false
ALTER TABLE notice
  -- NULL: typed by hand, or its source was removed.
  ADD COLUMN source_id uuid,
  -- Withdrawn by its source, which may bring it back, and not by a teacher.
  ADD COLUMN dropped boolean NOT NULL DEFAULT false,
  ADD FOREIGN KEY (school_id, source_id) REFERENCES notice_source;
CREATE INDEX notice_by_source ON notice (school_id, source_id);

-- Whoever restores a notice, the previous release included, need not know of sources.
CREATE FUNCTION clear_dropped() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  NEW.dropped := false;
  RETURN NEW;
END $$;
CREATE TRIGGER restored BEFORE UPDATE ON notice
  FOR EACH ROW WHEN (NEW.dropped AND NEW.withdrawn_at IS NULL) EXECUTE FUNCTION clear_dropped();

-- Deleting a notice erases it: its words leave every version, and only its key and a trace stay.
CREATE FUNCTION forget_erased_notice() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  UPDATE source_item SET said = NULL, taken = NULL, taken_from = NULL
  WHERE school_id = OLD.school_id AND key = OLD.key;
  UPDATE source_notice SET said = NULL, clash_from = NULL, erased_from = OLD.source_id,
    trace = (
      SELECT jsonb_build_object(
        'title', encode(sha256(convert_to(words ->> 'title', 'UTF8')), 'hex'), 'body', '',
        'className', words -> 'className', 'yearGroup', words -> 'yearGroup', 'firstDay', words -> 'firstDay')
      FROM coalesce(said, jsonb_build_object('title', OLD.title, 'className', OLD.class_name,
        'yearGroup', OLD.year_group, 'firstDay', OLD.first_day)) words)
  WHERE school_id = OLD.school_id AND key = OLD.key;
  RETURN NULL;
END $$;
CREATE TRIGGER erased AFTER DELETE ON notice FOR EACH ROW EXECUTE FUNCTION forget_erased_notice();

--changeset asunani:show-schools-to-migration
-- Row-level security binds the owner too. The policy has changesets of its own, so that the
-- table is not locked while the notices are gone through.
CREATE POLICY migrating ON school FOR SELECT TO CURRENT_USER USING (true);

--changeset asunani:earlier-imports-become-sources splitStatements:false
-- The notices that one import wrote share their updated_at, and become one source.
DO $$
DECLARE
  this school;
BEGIN
  CREATE TEMPORARY TABLE imported (
    key text, at timestamptz, touched boolean, edited boolean, day date, said jsonb) ON COMMIT DROP;
  FOR this IN SELECT * FROM school ORDER BY school_id LOOP
    PERFORM set_config('asunani.school', this.school_id, true);
    PERFORM FROM school WHERE school_id = this.school_id FOR NO KEY UPDATE;
    TRUNCATE imported;

    INSERT INTO imported
    SELECT key, updated_at,
           withdrawn_at IS NOT NULL OR coalesce(edited_at >= updated_at, false),
           -- An import after the edit has overwritten it.
           coalesce(edited_at >= updated_at OR (edited_at IS NOT NULL AND withdrawn_at IS NOT NULL), false),
           first_day,
           jsonb_build_object('title', title, 'body', body, 'className', class_name,
             'yearGroup', year_group, 'firstDay', first_day, 'lastDay', last_day, 'shownUntil', shown_until)
    FROM notice LEFT JOIN (
      SELECT detail AS key, bool_or(action = 'notice.published') AS typed,
             max(at) FILTER (WHERE action = 'notice.edited') AS edited_at
      FROM audit_event WHERE school_id = this.school_id AND action LIKE 'notice.%' GROUP BY detail
    ) trail USING (key)
    WHERE school_id = this.school_id AND typed IS NOT true;

    -- An edit or a withdrawal has replaced that time. Such a notice joins the likeliest earlier
    -- import: one that wrote more notices than it still has, whose keys are of its kind, and
    -- whose days lie nearest.
    WITH intact AS (
      SELECT at, count(*) AS notices, min(day) AS first_day, max(day) AS last_day,
             bool_or(key LIKE 'file-%') AS keyless
      FROM imported WHERE NOT touched GROUP BY at
    ), logged AS (
      SELECT at, sum(substring(detail FROM '^(\d+) new')::int + substring(detail FROM '(\d+) replaced')::int) AS wrote
      FROM audit_event WHERE school_id = this.school_id AND action = 'import.imported' GROUP BY at
    ), imports AS MATERIALIZED (SELECT * FROM intact FULL JOIN logged USING (at))
    UPDATE imported one SET at = coalesce((
      SELECT at FROM imports WHERE imports.at <= one.at
      ORDER BY coalesce(wrote > coalesce(notices, 0), false) DESC,
               coalesce(keyless = (one.key LIKE 'file-%'), true) DESC,
               greatest(first_day - one.day, one.day - last_day, 0), at DESC
      LIMIT 1), at)
    WHERE touched;

    WITH imports AS MATERIALIZED (
      SELECT at, gen_random_uuid() AS id, row_number() OVER (ORDER BY at) AS number
      FROM imported GROUP BY at
    ), sources AS (
      INSERT INTO notice_source (school_id, id, name, named, version, revision)
      SELECT this.school_id, id,
             'import-' || number || '-' || to_char(at AT TIME ZONE this.zone, 'YYYY-MM-DD'), false, 1, 1
      FROM imports
    ), versions AS (
      INSERT INTO source_version (school_id, source_id, version, at, file_name)
      SELECT this.school_id, id, 1, at, '' FROM imports
    ), items AS (
      INSERT INTO source_item (school_id, source_id, version, key, file_key, said)
      SELECT this.school_id, id, 1, key, key, CASE WHEN NOT edited THEN said END
      FROM imported JOIN imports USING (at)
    ), last_said AS (
      INSERT INTO source_notice (school_id, key, file_key, said)
      SELECT this.school_id, key, key, CASE WHEN NOT edited THEN said END FROM imported
    )
    UPDATE notice SET source_id = imports.id FROM imported JOIN imports USING (at)
    WHERE school_id = this.school_id AND notice.key = imported.key;
  END LOOP;
END $$;

--changeset asunani:hide-schools-from-migration
DROP POLICY migrating ON school;
