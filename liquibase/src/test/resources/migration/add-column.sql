--liquibase formatted sql

--changeset test:add-column
ALTER TABLE notice ADD COLUMN author text;
CREATE TABLE remark (school_id text REFERENCES school);
ALTER TABLE remark ENABLE ROW LEVEL SECURITY;
