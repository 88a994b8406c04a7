--liquibase formatted sql

--changeset asunani:month_of runOnChange:true splitStatements:false
-- The first day of a day's month, which is how a month is named.
CREATE OR REPLACE FUNCTION month_of(day date) RETURNS date LANGUAGE sql IMMUTABLE
RETURN date_trunc('month', day::timestamp)::date;
GRANT EXECUTE ON FUNCTION month_of TO asunani_staff;
