--liquibase formatted sql

--changeset faults:reshape-hold runAlways:true
ALTER TABLE hold DROP COLUMN IF EXISTS note, ADD COLUMN note text;

--changeset faults:reshape-message runAlways:true
ALTER TABLE message DROP COLUMN IF EXISTS note, ADD COLUMN note text;
