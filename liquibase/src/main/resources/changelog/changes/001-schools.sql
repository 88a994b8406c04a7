--liquibase formatted sql

--changeset asunani:schools splitStatements:false
-- The one row that describes the deployment. Questions read it, and never lock or write it.
CREATE TABLE deployment (
  only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
  schema_version integer NOT NULL,
  -- Fixed when the first school, and so the first amount, is added.
  currency text,
  paused boolean NOT NULL DEFAULT false
);
INSERT INTO deployment (schema_version) VALUES (0);
GRANT SELECT ON deployment TO asunani_student, asunani_staff;
GRANT UPDATE (currency, paused) ON deployment TO asunani_staff;

ALTER DEFAULT PRIVILEGES REVOKE EXECUTE ON FUNCTIONS FROM PUBLIC;

-- With no school set, the setting is NULL or (on a reused connection) '', and matches no row.
CREATE PROCEDURE isolate_by_school(tenant_table regclass) LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE format('ALTER TABLE %s ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY', tenant_table);
  EXECUTE format('CREATE POLICY own_school ON %s
                    USING (school_id = current_setting(''asunani.school'', true))', tenant_table);
END $$;

-- For figures, never for text: staff may read every school's rows in a transaction that asks to.
CREATE PROCEDURE show_across_schools(tenant_table regclass) LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE format('CREATE POLICY across_schools ON %s FOR SELECT TO asunani_staff
                    USING (current_setting(''asunani.across_schools'', true) = ''on'')', tenant_table);
END $$;

CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION '% is append-only', TG_TABLE_NAME;
END $$;

CREATE TABLE school (
  school_id text PRIMARY KEY CHECK (school_id ~ '^[a-z0-9][a-z0-9_-]{0,62}$'),
  name text NOT NULL CHECK (length(name) BETWEEN 1 AND 200),
  zone text NOT NULL,
  country text NOT NULL CHECK (country ~ '^[A-Z]{2}$'),
  plan text NOT NULL CHECK (plan IN ('basic', 'standard', 'large')),
  -- Off: students have the notice list and search, and nothing is sent to a model.
  uses_model boolean NOT NULL DEFAULT true,
  retention_days integer NOT NULL DEFAULT 30 CHECK (retention_days BETWEEN 1 AND 366),
  -- The last transaction that changed what students are told. Instances cache by it.
  content_version xid8 NOT NULL DEFAULT pg_current_xact_id(),
  created_at timestamptz NOT NULL
);
CALL isolate_by_school('school');
CREATE POLICY directory ON school FOR SELECT TO asunani_staff USING (true);
GRANT SELECT ON school TO asunani_student;
GRANT SELECT, INSERT, UPDATE (name, country, plan, uses_model, retention_days) ON school TO asunani_staff;

CREATE TABLE school_class (
  school_id text NOT NULL REFERENCES school,
  name text NOT NULL CHECK (length(name) BETWEEN 1 AND 50),
  year_group text CHECK (length(year_group) BETWEEN 1 AND 50),
  PRIMARY KEY (school_id, name)
);
CREATE UNIQUE INDEX school_class_any_case ON school_class (school_id, lower(name));
CALL isolate_by_school('school_class');
GRANT SELECT ON school_class TO asunani_student;
GRANT SELECT, INSERT, UPDATE (year_group), DELETE ON school_class TO asunani_staff;

CREATE TABLE class_link (
  school_id text NOT NULL,
  id uuid NOT NULL,
  class_name text NOT NULL,
  -- SHA-256 of the code, in hex. The code itself is never stored.
  code_hash text NOT NULL UNIQUE,
  -- A short-lived link with which a teacher opens the page as the class sees it.
  preview boolean NOT NULL DEFAULT false,
  created_at timestamptz NOT NULL,
  expires_at timestamptz NOT NULL,
  revoked_at timestamptz,
  PRIMARY KEY (school_id, id),
  FOREIGN KEY (school_id, class_name) REFERENCES school_class
);
CALL isolate_by_school('class_link');
-- A request's school is not known until its link is found, so the hash itself opens the row.
CREATE POLICY hash_holder ON class_link FOR SELECT TO asunani_student
  USING (code_hash = ANY (string_to_array(current_setting('asunani.link_hashes', true), ',')));
GRANT SELECT ON class_link TO asunani_student;
GRANT SELECT, INSERT, UPDATE (revoked_at) ON class_link TO asunani_staff;
