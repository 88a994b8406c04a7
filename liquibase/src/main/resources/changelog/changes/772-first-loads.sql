--liquibase formatted sql

--changeset asunani:loads-counted-from
-- NULL where first loads were counted from the start: with no currency there has never been a school.
ALTER TABLE deployment ADD COLUMN loads_counted_from timestamptz;
UPDATE deployment SET loads_counted_from = now() WHERE currency IS NOT NULL;
