--liquibase formatted sql

--changeset test:exempt labels:several-tables
ALTER TABLE notice ADD COLUMN exempt text;
ALTER TABLE school ADD COLUMN exempt text;

--changeset test:two-tables
ALTER TABLE notice ADD COLUMN author text;
ALTER TABLE school ADD COLUMN author text;
