--liquibase formatted sql

--changeset asunani:notice-due
ALTER TABLE notice ADD COLUMN due date;
GRANT SELECT (due) ON notice TO asunani_render;

--changeset asunani:feeds-without-due splitStatements:false
-- A sheet that may have a column of due days goes on being read without them. Otherwise its rows
-- would all change at once, and overtake what teachers have written since. Each reading has stored
-- the headers that it left out in the remarks, and the pattern is wider than NoticeColumn.DUE.
ALTER TABLE feed NO FORCE ROW LEVEL SECURITY;
DO $$
DECLARE
  sheet record;
BEGIN
  FOR sheet IN SELECT id, school_id FROM feed WHERE normalize(remarks::text, NFKC) ~* 'due|dead|[提締〆期]' LOOP
    PERFORM set_config('asunani.school', coalesce(sheet.school_id, ''), true);
    UPDATE notice_source
    SET choices = jsonb_set(choices, '{columns}', coalesce(choices -> 'columns', '{}') || '{"DUE": ""}')
    WHERE id = sheet.id;
    UPDATE source_version
    SET choices = jsonb_set(choices, '{columns}', coalesce(choices -> 'columns', '{}') || '{"DUE": ""}')
    WHERE source_id = sheet.id;
  END LOOP;
END $$;
ALTER TABLE feed FORCE ROW LEVEL SECURITY;
