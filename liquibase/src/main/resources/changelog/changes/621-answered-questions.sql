--liquibase formatted sql

--changeset asunani:questions-wait-for-their-notices
-- The keys of the notices that were written from a question. It is handled once its class can read
-- one of them. The key of a notice that has been erased names nothing.
ALTER TABLE message ADD COLUMN answered_by text[];
GRANT SELECT (answered_by), UPDATE (answered_by) ON message TO asunani_staff;
