--liquibase formatted sql

--changeset asunani:notices-have-one-writer labels:several-tables
-- NoticeStore does what these triggers did. The release before reads makes_closure in every write
-- of a notice, so from here on it is refused, and cannot write behind the migration's back.
ALTER TABLE notice RENAME makes_closure TO made_closure;
DROP FUNCTION keep_tied_notices_together, forget_erased_notice, clear_dropped, clear_retired CASCADE;
ALTER TABLE notice
  DROP CONSTRAINT notice_school_id_source_id_fkey,
  -- On an overtaken notice: the fingerprint of the source's row as its writer knew it.
  ADD COLUMN written_on text,
  -- NOT VALID spares a scan under the table's lock. Every row is given its year below.
  ADD CONSTRAINT class_notice_has_year
    CHECK ((school_year IS NULL) = (class_name IS NULL AND year_group IS NULL)) NOT VALID;

--changeset asunani:closures-store-their-days
ALTER TABLE closure
  -- The notices that a person made it from.
  ADD COLUMN notice_keys text[] NOT NULL DEFAULT '{}',
  -- Those were withdrawn before their days. It closes nothing, unless they come back.
  ADD COLUMN lapsed boolean NOT NULL DEFAULT false,
  -- Those have changed, and a teacher has yet to say whether it holds. Until then it does.
  ADD COLUMN unsettled boolean NOT NULL DEFAULT false;
GRANT UPDATE (class_name, first_day, last_day, lapsed, unsettled, notice_keys) ON closure TO asunani_staff;

--changeset asunani:declined-offers
-- A guess about a notice that a teacher has turned down, so that it is not offered again.
CREATE TABLE declined_offer (
  school_id text NOT NULL,
  key text NOT NULL,
  kind text NOT NULL CHECK (kind IN ('closure', 'tie')),
  PRIMARY KEY (school_id, key, kind),
  FOREIGN KEY (school_id, key) REFERENCES notice ON DELETE CASCADE
);
CALL isolate_by_school('declined_offer');
GRANT SELECT, INSERT, DELETE ON declined_offer TO asunani_staff;

--changeset asunani:one-source-model labels:several-tables splitStatements:false
-- No question reads these tables. A source with no school is the board's, and so are its versions.
ALTER TABLE notice_source DROP CONSTRAINT notice_source_pkey CASCADE,
  DROP CONSTRAINT notice_source_school_id_name_key;
ALTER TABLE notice_source
  ALTER school_id DROP NOT NULL,
  ALTER named TYPE text USING CASE WHEN named THEN 'named' ELSE 'unnamed' END,
  -- The schools that the board's is for. NULL: every school, those added later included.
  ADD COLUMN schools text[],
  ADD PRIMARY KEY (id),
  ADD UNIQUE (school_id, id),
  ADD UNIQUE NULLS NOT DISTINCT (school_id, name);
ALTER TABLE notice_source RENAME named TO kind;
ALTER TABLE notice_source ADD CHECK (kind IN ('named', 'unnamed', 'typed'));

ALTER TABLE source_version DROP CONSTRAINT source_version_pkey CASCADE;
ALTER TABLE source_version
  ALTER school_id DROP NOT NULL,
  ADD COLUMN schools text[],
  -- What of its file was left out.
  ADD COLUMN remarks jsonb NOT NULL DEFAULT '{"all": []}',
  ADD PRIMARY KEY (source_id, version),
  ADD UNIQUE (school_id, source_id, version),
  ADD FOREIGN KEY (school_id, source_id) REFERENCES notice_source (school_id, id) ON DELETE CASCADE;

ALTER TABLE source_item DROP CONSTRAINT source_item_pkey;
ALTER TABLE source_item RENAME taken TO taken_words;
ALTER TABLE source_item
  ALTER school_id DROP NOT NULL,
  ADD COLUMN has_uid boolean NOT NULL DEFAULT false,
  -- Whether this version took the notice from another source or a teacher, to whom an undo gives it.
  ADD COLUMN taken boolean NOT NULL DEFAULT false,
  ADD PRIMARY KEY (source_id, version, key),
  ADD FOREIGN KEY (school_id, source_id, version)
    REFERENCES source_version (school_id, source_id, version) ON DELETE CASCADE;
ALTER TABLE feed ADD FOREIGN KEY (school_id, id) REFERENCES notice_source (school_id, id) ON DELETE CASCADE;

-- The class Origin explains its columns. A row with no notice is what is left of an erased one.
ALTER TABLE source_notice RENAME clash_from TO unsettled_since;
ALTER TABLE source_notice RENAME erased_from TO source_id;
ALTER TABLE source_notice ADD COLUMN listed boolean NOT NULL DEFAULT false,
  ADD COLUMN typed jsonb, ADD COLUMN agreed jsonb;
CREATE INDEX source_notice_by_source ON source_notice (school_id, source_id);
CREATE INDEX source_notice_unsettled ON source_notice (school_id) WHERE unsettled_since IS NOT NULL;

-- How far a source of the board's has reached one school. It outlives that source until the school's
-- notices are withdrawn.
CREATE TABLE source_delivery (
  school_id text NOT NULL REFERENCES school,
  source_id uuid NOT NULL,
  revision integer NOT NULL,
  -- Why the school does not have all of it.
  problem jsonb,
  -- The source's version then. A lower one is an undo.
  version integer NOT NULL,
  PRIMARY KEY (school_id, source_id)
);
CALL isolate_by_school('source_delivery');
GRANT SELECT, INSERT, UPDATE, DELETE ON source_delivery TO asunani_staff;

-- For the owner too, who moves the board's rows here.
CREATE POLICY of_the_board ON notice_source TO asunani_staff, CURRENT_USER USING (school_id IS NULL);
CREATE POLICY of_the_board ON source_version TO asunani_staff, CURRENT_USER USING (school_id IS NULL);
CREATE POLICY of_the_board ON source_item TO asunani_staff, CURRENT_USER USING (school_id IS NULL);
ALTER TABLE publication NO FORCE ROW LEVEL SECURITY;
ALTER TABLE publication_version NO FORCE ROW LEVEL SECURITY;

INSERT INTO notice_source (id, name, kind, choices, schools, version, revision)
SELECT id, name, CASE kind WHEN 'notice' THEN 'typed' ELSE 'named' END, choices, schools, version, revision
FROM publication;
INSERT INTO source_version (source_id, version, at, file_name, choices, schools, remarks)
SELECT id, kept.version, coalesce(lag(replaced_at) OVER (PARTITION BY id ORDER BY kept.version), now()),
       '', choices, schools, jsonb_build_object('all', reading -> 'remarks')
FROM publication_version kept JOIN publication ON id = publication_id;
INSERT INTO source_item (source_id, version, key, file_key, said, has_uid)
SELECT publication_id, version, item ->> 'key', item ->> 'key', item -> 'said',
       coalesce((item ->> 'hasUid')::boolean, false)
FROM publication_version,
     jsonb_array_elements(reading -> 'items') item;
DROP TABLE publication, publication_version;

--changeset asunani:notices-move-to-one-model splitStatements:false
DO $$
DECLARE
  this school;
BEGIN
  FOR this IN SELECT * FROM school ORDER BY school_id LOOP
    PERFORM set_config('asunani.school', this.school_id, true);
    PERFORM FROM school WHERE school_id = this.school_id FOR NO KEY UPDATE;

    -- The year of its day, or else of its writing. What outlived the start of a year is that year's.
    UPDATE notice SET school_year = greatest(
      migrated_year(this, coalesce(greatest(first_day, (shown_from AT TIME ZONE this.zone)::date),
                                   (updated_at AT TIME ZONE this.zone)::date), updated_at),
      CASE WHEN NOT retired THEN this.started_year END)
    WHERE school_id = this.school_id AND coalesce(class_name, year_group) IS NOT NULL;
    -- What ended with its year is of an earlier one, and a correction is of its original's.
    UPDATE notice SET school_year = this.started_year - interval '1 year'
    WHERE school_id = this.school_id AND retired AND school_year >= this.started_year
      AND withdrawn_at <= (SELECT max(at) FROM audit_event
                           WHERE school_id = this.school_id AND action = 'year.started');
    WITH RECURSIVE family AS (
      SELECT key, school_year FROM notice WHERE school_id = this.school_id AND corrects IS NULL
      UNION ALL
      SELECT fix.key, CASE WHEN fix.school_year IS NOT NULL THEN coalesce(family.school_year, fix.school_year) END
      FROM family JOIN notice fix ON fix.school_id = this.school_id AND fix.corrects = family.key)
    UPDATE notice SET school_year = family.school_year FROM family
    WHERE school_id = this.school_id AND notice.key = family.key AND notice.school_year <> family.school_year;

    -- A teacher's correction that went with a dropped row returns with it.
    WITH RECURSIVE gone AS (
      SELECT key, withdrawn_at FROM notice WHERE school_id = this.school_id AND dropped
      UNION
      SELECT fix.key, fix.withdrawn_at FROM gone JOIN notice fix
        ON (fix.school_id, fix.corrects, fix.withdrawn_at) = (this.school_id, gone.key, gone.withdrawn_at)
      WHERE fix.source_id IS NULL)
    UPDATE notice SET dropped = true
    WHERE school_id = this.school_id AND withdrawn_at IS NOT NULL AND NOT dropped AND NOT retired
      AND key IN (SELECT key FROM gone);

    -- 0.1.0 let a correction's time come before its original's, and it was held back when it was read.
    WITH RECURSIVE family AS (
      SELECT key, shown_from FROM notice WHERE school_id = this.school_id AND corrects IS NULL
      UNION ALL
      SELECT fix.key, greatest(fix.shown_from, family.shown_from)
      FROM family JOIN notice fix ON fix.school_id = this.school_id AND fix.corrects = family.key)
    UPDATE notice SET shown_from = family.shown_from FROM family
    WHERE school_id = this.school_id AND notice.key = family.key
      AND notice.shown_from IS DISTINCT FROM family.shown_from;

    UPDATE source_notice origin SET source_id = notice.source_id,
      unsettled_since = CASE WHEN withdrawn_at IS NULL OR (dropped AND notice.source_id IS NOT NULL)
                             THEN unsettled_since END
    FROM notice WHERE origin.school_id = this.school_id
      AND (notice.school_id, notice.key) = (origin.school_id, origin.key);
    -- An erased notice's trace takes the place of its words. One that ended with its year gets a year long past.
    DELETE FROM source_notice WHERE school_id = this.school_id AND (source_id IS NULL OR trace IS NULL)
      AND key NOT IN (SELECT key FROM notice WHERE school_id = this.school_id);
    UPDATE source_notice SET unsettled_since = NULL, said = jsonb_strip_nulls(
      trace || jsonb_build_object('schoolYear', CASE WHEN retired_body IS NOT NULL AND trace ->> 'firstDay' IS NULL
                                                     THEN '2000-01-01' END))
    WHERE school_id = this.school_id AND key NOT IN (SELECT key FROM notice WHERE school_id = this.school_id);

    WITH current AS MATERIALIZED (
      SELECT item.* FROM source_item item JOIN notice_source ON (id, notice_source.version) = (source_id, item.version)
      WHERE item.school_id = this.school_id
    ), typed AS (
      SELECT DISTINCT ON (key) key, taken_words FROM current WHERE taken_words IS NOT NULL AND taken_from IS NULL)
    UPDATE source_notice origin SET listed = true, typed = typed.taken_words
    FROM current LEFT JOIN typed USING (key)
    WHERE origin.school_id = this.school_id AND (current.key, current.source_id) = (origin.key, origin.source_id);
    UPDATE source_item SET taken = true
    WHERE school_id = this.school_id AND taken_words IS NOT NULL AND NOT taken_earlier;

    -- The board's notices now belong to the board's own source, and not to a copy of it.
    INSERT INTO source_delivery
    SELECT school_id, publication_id, revision, problem,
           coalesce((SELECT version FROM notice_source WHERE id = publication_id), 0)
    FROM publication_copy WHERE school_id = this.school_id;
    UPDATE source_notice origin SET source_id = publication_id, typed = NULL FROM publication_copy copy
    WHERE origin.school_id = this.school_id AND copy.source_id = origin.source_id;
    DELETE FROM notice_source
    WHERE school_id = this.school_id AND id IN (SELECT source_id FROM publication_copy);

    UPDATE closure SET notice_keys = coalesce(all_notice_keys, ARRAY[notice_key])
    WHERE school_id = this.school_id AND notice_key IS NOT NULL;
    INSERT INTO declined_offer
    SELECT school_id, key, 'closure' FROM notice WHERE school_id = this.school_id AND NOT made_closure;
  END LOOP;
END $$;

--changeset asunani:old-source-model-goes labels:several-tables
DROP TABLE publication_copy;
ALTER TABLE source_notice DROP COLUMN trace, DROP COLUMN retired_body;
ALTER TABLE source_item DROP COLUMN taken_words, DROP COLUMN taken_from, DROP COLUMN taken_earlier;

--changeset asunani:old-notice-columns-go
ALTER TABLE notice DROP COLUMN source_id, DROP COLUMN made_closure;

--changeset asunani:old-closure-columns-go
ALTER TABLE closure DROP COLUMN notice_key, DROP COLUMN all_notice_keys;
-- Two that were made from different notices may come to have the same days.
DROP INDEX closure_once;
CREATE UNIQUE INDEX closure_once ON closure
  (coalesce(school_id, ''), coalesce(class_name, ''), coalesce(year_group, ''), first_day, last_day, reason)
  WHERE notice_keys = '{}';
