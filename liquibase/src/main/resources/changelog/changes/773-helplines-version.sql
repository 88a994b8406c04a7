--liquibase formatted sql

--changeset asunani:helplines-version
-- Tells open pages when to read the helplines again, with no class's page depending on that table.
ALTER TABLE school ADD COLUMN helplines_version xid8 NOT NULL DEFAULT '0';
