--liquibase formatted sql

--changeset asunani:failing-feeds-back-off
-- How long after tried_at the sweep leaves a feed alone. It counts only while the feed has a problem,
-- so a good reading by a release that does not know this column ends the back-off too.
ALTER TABLE feed ADD COLUMN back_off_seconds integer NOT NULL DEFAULT 0;
