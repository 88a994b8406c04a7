--liquibase formatted sql

--changeset asunani:notice-migration-done
DROP POLICY migrating ON school;

--changeset asunani:years-migrated
DROP FUNCTION migrated_year;

--changeset asunani:version-7
-- Last of its release: a function serves only once the version that it needs is set.
UPDATE deployment SET schema_version = 7;
