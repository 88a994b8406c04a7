--liquibase formatted sql

--changeset asunani:notice-due
ALTER TABLE notice ADD COLUMN due date;
GRANT SELECT (due) ON notice TO asunani_render;

--changeset asunani:feeds-without-due splitStatements:false
-- A sheet that leaves a column unread, as its remarks say, goes on being read without due days.
-- Otherwise its rows would all change at once, and overtake what teachers have written since.
ALTER TABLE feed NO FORCE ROW LEVEL SECURITY;
DO $$
DECLARE
  sheet record;
BEGIN
  FOR sheet IN SELECT id, school_id FROM feed WHERE remarks -> 'all' <> '[]' LOOP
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
