--liquibase formatted sql

--changeset asunani:erased_tables runOnChange:true splitStatements:false
-- The tables that closing a school erases. It lists those that are kept, so that a new table cannot be
-- forgotten.
CREATE OR REPLACE FUNCTION erased_tables() RETURNS SETOF regclass LANGUAGE sql STABLE AS $$
  SELECT pg_class.oid::regclass FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
  WHERE relnamespace = 'public'::regnamespace AND relkind IN ('r', 'p') AND attname = 'school_id'
    AND relname NOT IN ('school', 'audit_event', 'ledger', 'hold', 'school_gate',
                        'month_spend', 'day_spend', 'link_day', 'use_month')
$$;
