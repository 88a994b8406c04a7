-- The whole schema, for reading. It is generated, never run, and has none of the source's comments.
-- Tables are changed in src/main/resources/changelog/changes/, and functions and triggers in
-- src/main/resources/changelog/functions/. CURRENT_USER is the database's owner. To write it again:
--   mvn test -pl liquibase -am -Dtest=SchemaTest -Dschema.write

CREATE DOMAIN first_of_month AS date CHECK (EXTRACT(day FROM VALUE) = 1::numeric);

CREATE DOMAIN hold_outcome AS text CHECK (VALUE = ANY (ARRAY['charged'::text, 'estimated'::text, 'released'::text]));

CREATE DOMAIN micros AS bigint CHECK (VALUE >= 0);

CREATE DOMAIN tally AS integer CHECK (VALUE >= 0);

CREATE TABLE alert (
  school_id text NOT NULL,
  kind text NOT NULL,
  period date NOT NULL,
  subject text NOT NULL,
  raised_at timestamp with time zone NOT NULL,
  mailed_at timestamp with time zone,
  questions integer NOT NULL DEFAULT 0,
  prices text,
  CONSTRAINT alert_pkey PRIMARY KEY (school_id, kind, period, subject, questions),
  CONSTRAINT alert_school_id_fkey FOREIGN KEY (school_id) REFERENCES school(school_id),
  CONSTRAINT alert_kind_check CHECK (kind = ANY (ARRAY['spend_80'::text, 'spend_100'::text, 'link_day'::text, 'over_hold'::text]))
);
ALTER TABLE alert ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY across_schools ON alert FOR SELECT TO asunani_staff USING (current_setting('asunani.across_schools'::text, true) = 'on'::text);
CREATE POLICY own_school ON alert TO PUBLIC USING (school_id = current_setting('asunani.school'::text, true));
GRANT SELECT, UPDATE (mailed_at) ON alert TO asunani_staff;

CREATE TABLE attachment (
  school_id text NOT NULL,
  name text NOT NULL,
  size integer NOT NULL,
  bytes bytea NOT NULL,
  CONSTRAINT attachment_pkey PRIMARY KEY (school_id, name),
  CONSTRAINT attachment_school_id_fkey FOREIGN KEY (school_id) REFERENCES school(school_id),
  CONSTRAINT attachment_name_check CHECK (name ~ '^[0-9a-f-]{36}\.(pdf|jpg)$'::text),
  CONSTRAINT attachment_size_check CHECK (size > 0)
);
ALTER TABLE attachment ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY own_school ON attachment TO PUBLIC USING (school_id = current_setting('asunani.school'::text, true));
GRANT DELETE, INSERT, SELECT ON attachment TO asunani_staff;
GRANT SELECT ON attachment TO asunani_student;

CREATE TABLE audit_event (
  id bigint NOT NULL GENERATED ALWAYS AS IDENTITY,
  school_id text,
  at timestamp with time zone NOT NULL,
  actor text NOT NULL,
  role text NOT NULL,
  action text NOT NULL,
  detail text NOT NULL,
  CONSTRAINT audit_event_pkey PRIMARY KEY (id),
  CONSTRAINT audit_event_school_id_fkey FOREIGN KEY (school_id) REFERENCES school(school_id),
  CONSTRAINT audit_event_role_check CHECK (role = ANY (ARRAY['admin'::text, 'finance'::text, 'teacher'::text, 'safeguarding'::text]))
);
CREATE INDEX audit_event_by_school ON audit_event USING btree (school_id, id);
ALTER TABLE audit_event ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY across_schools ON audit_event FOR SELECT TO asunani_staff USING (current_setting('asunani.across_schools'::text, true) = 'on'::text);
CREATE POLICY own_school ON audit_event TO PUBLIC USING (school_id = current_setting('asunani.school'::text, true));
CREATE POLICY recording ON audit_event FOR INSERT TO asunani_staff WITH CHECK (true);
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON audit_event FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
GRANT INSERT, SELECT ON audit_event TO asunani_staff;

CREATE TABLE class_link (
  school_id text NOT NULL,
  id uuid NOT NULL,
  class_name text NOT NULL,
  code_hash text NOT NULL,
  preview boolean NOT NULL DEFAULT false,
  created_at timestamp with time zone NOT NULL,
  expires_at timestamp with time zone NOT NULL,
  revoked_at timestamp with time zone,
  starts_at timestamp with time zone,
  school_year date,
  label text,
  calendar_hash text NOT NULL GENERATED ALWAYS AS (encode(sha256((('/calendar/'::text || encode(sha256(('calendar:'::text || code_hash)::bytea), 'hex'::text)) || '.ics'::text)::bytea), 'hex'::text)) STORED,
  CONSTRAINT class_link_pkey PRIMARY KEY (school_id, id),
  CONSTRAINT class_link_calendar_hash_key UNIQUE (calendar_hash),
  CONSTRAINT class_link_code_hash_key UNIQUE (code_hash),
  CONSTRAINT class_link_school_id_class_name_fkey FOREIGN KEY (school_id, class_name) REFERENCES school_class(school_id, name) ON UPDATE CASCADE NOT VALID,
  CONSTRAINT class_link_check CHECK (starts_at <= expires_at),
  CONSTRAINT class_link_label_check CHECK (length(label) >= 1 AND length(label) <= 40)
);
ALTER TABLE class_link ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY calendar_holder ON class_link FOR SELECT TO asunani_student USING (calendar_hash = ANY (string_to_array(current_setting('asunani.link_hashes'::text, true), ','::text)));
CREATE POLICY hash_holder ON class_link FOR SELECT TO asunani_student USING (code_hash = ANY (string_to_array(current_setting('asunani.link_hashes'::text, true), ','::text)));
CREATE POLICY own_school ON class_link TO PUBLIC USING (school_id = current_setting('asunani.school'::text, true));
GRANT INSERT, SELECT, UPDATE (revoked_at, starts_at, school_year) ON class_link TO asunani_staff;
GRANT SELECT ON class_link TO asunani_student;

CREATE TABLE closure (
  id uuid NOT NULL,
  school_id text,
  class_name text,
  year_group text,
  first_day date NOT NULL,
  last_day date NOT NULL,
  reason text NOT NULL,
  created_at timestamp with time zone NOT NULL,
  notice_keys text[] NOT NULL DEFAULT '{}'::text[],
  lapsed boolean NOT NULL DEFAULT false,
  unsettled boolean NOT NULL DEFAULT false,
  CONSTRAINT closure_pkey PRIMARY KEY (id),
  CONSTRAINT closure_school_id_class_name_fkey FOREIGN KEY (school_id, class_name) REFERENCES school_class(school_id, name) ON UPDATE CASCADE,
  CONSTRAINT closure_school_id_fkey FOREIGN KEY (school_id) REFERENCES school(school_id),
  CONSTRAINT closure_check CHECK (class_name IS NULL OR year_group IS NULL),
  CONSTRAINT closure_check1 CHECK (school_id IS NOT NULL OR class_name IS NULL AND year_group IS NULL),
  CONSTRAINT closure_check2 CHECK ((last_day - first_day) >= 0 AND (last_day - first_day) <= 365),
  CONSTRAINT closure_reason_check CHECK (length(reason) >= 1 AND length(reason) <= 200)
);
CREATE INDEX closure_by_school ON closure USING btree (school_id, last_day);
CREATE UNIQUE INDEX closure_once ON closure USING btree (COALESCE(school_id, ''::text), COALESCE(class_name, ''::text), COALESCE(year_group, ''::text), first_day, last_day, reason) WHERE notice_keys = '{}'::text[];
ALTER TABLE closure ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY of_the_board ON closure TO asunani_staff USING (school_id IS NULL);
CREATE POLICY own_school ON closure TO PUBLIC USING (school_id = current_setting('asunani.school'::text, true));
CREATE POLICY shown_by_the_board ON closure FOR SELECT TO PUBLIC USING (school_id IS NULL);
GRANT DELETE, INSERT, SELECT, UPDATE (class_name, first_day, last_day, notice_keys, lapsed, unsettled) ON closure TO asunani_staff;
GRANT SELECT (school_id, first_day, last_day, reason) ON closure TO asunani_render;
GRANT SELECT ON closure TO asunani_student;

CREATE TABLE day_spend (
  school_id text NOT NULL,
  day date NOT NULL,
  spent_micros micros NOT NULL DEFAULT 0,
  questions tally NOT NULL,
  rendering_micros micros NOT NULL DEFAULT 0,
  CONSTRAINT day_spend_pkey PRIMARY KEY (school_id, day),
  CONSTRAINT day_spend_school_id_fkey FOREIGN KEY (school_id) REFERENCES school(school_id)
) WITH (fillfactor=70);
ALTER TABLE day_spend ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY across_schools ON day_spend FOR SELECT TO asunani_staff USING (current_setting('asunani.across_schools'::text, true) = 'on'::text);
CREATE POLICY own_school ON day_spend TO PUBLIC USING (school_id = current_setting('asunani.school'::text, true));
GRANT SELECT ON day_spend TO asunani_staff;

CREATE TABLE declined_offer (
  school_id text NOT NULL,
  key text NOT NULL,
  kind text NOT NULL,
  CONSTRAINT declined_offer_pkey PRIMARY KEY (school_id, key, kind),
  CONSTRAINT declined_offer_school_id_key_fkey FOREIGN KEY (school_id, key) REFERENCES notice(school_id, key) ON DELETE CASCADE,
  CONSTRAINT declined_offer_kind_check CHECK (kind = ANY (ARRAY['closure'::text, 'tie'::text]))
);
ALTER TABLE declined_offer ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY own_school ON declined_offer TO PUBLIC USING (school_id = current_setting('asunani.school'::text, true));
GRANT DELETE, INSERT, SELECT ON declined_offer TO asunani_staff;

CREATE TABLE deployment (
  only_row boolean NOT NULL DEFAULT true,
  schema_version integer NOT NULL,
  currency text,
  paused boolean NOT NULL DEFAULT false,
  help_call_days integer NOT NULL DEFAULT 365,
  retention_awaits_warning boolean NOT NULL DEFAULT false,
  retention_grace_ends timestamp with time zone,
  use_counted_from timestamp with time zone,
  loads_counted_from timestamp with time zone,
  CONSTRAINT deployment_pkey PRIMARY KEY (only_row),
  CONSTRAINT deployment_help_call_days_check CHECK (help_call_days >= 365 AND help_call_days <= 3650),
  CONSTRAINT deployment_only_row_check CHECK (only_row)
);
GRANT SELECT ON deployment TO asunani_render;
GRANT SELECT ON deployment TO asunani_student;
GRANT SELECT, UPDATE (currency, paused, help_call_days, retention_awaits_warning, retention_grace_ends) ON deployment TO asunani_staff;

CREATE TABLE feed (
  id uuid NOT NULL,
  school_id text,
  address text NOT NULL,
  tried_at timestamp with time zone NOT NULL,
  began_at timestamp with time zone NOT NULL,
  read_at timestamp with time zone NOT NULL,
  seen text NOT NULL,
  seen_at timestamp with time zone NOT NULL,
  seen_revision integer NOT NULL,
  remarks jsonb NOT NULL,
  waiting jsonb,
  allowed text[] NOT NULL DEFAULT '{}'::text[],
  failing_since timestamp with time zone,
  problem jsonb,
  back_off_seconds integer NOT NULL DEFAULT 0,
  CONSTRAINT feed_pkey PRIMARY KEY (id),
  CONSTRAINT feed_school_id_id_fkey FOREIGN KEY (school_id, id) REFERENCES notice_source(school_id, id) ON DELETE CASCADE
);
CREATE INDEX feed_by_school ON feed USING btree (school_id);
ALTER TABLE feed ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY of_the_board ON feed TO asunani_staff USING (school_id IS NULL);
CREATE POLICY own_school ON feed TO PUBLIC USING (school_id = current_setting('asunani.school'::text, true));
GRANT DELETE, INSERT, SELECT, UPDATE ON feed TO asunani_staff;

CREATE TABLE fiscal_ceiling (
  first_month first_of_month NOT NULL,
  voted_micros micros NOT NULL,
  CONSTRAINT fiscal_ceiling_pkey PRIMARY KEY (first_month)
);
ALTER TABLE fiscal_ceiling ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY directory ON fiscal_ceiling TO asunani_staff USING (true);
GRANT DELETE, INSERT, SELECT, UPDATE (voted_micros) ON fiscal_ceiling TO asunani_staff;

CREATE TABLE form_receipt (
  id text NOT NULL,
  at timestamp with time zone NOT NULL,
  outcome text,
  CONSTRAINT form_receipt_pkey PRIMARY KEY (id)
);
CREATE INDEX form_receipt_by_age ON form_receipt USING btree (at);
ALTER TABLE form_receipt ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY directory ON form_receipt TO asunani_staff USING (true);
GRANT DELETE, INSERT, SELECT, UPDATE (outcome) ON form_receipt TO asunani_staff;

CREATE TABLE help_call (
  school_id text NOT NULL,
  id uuid NOT NULL DEFAULT gen_random_uuid(),
  class_name text NOT NULL,
  category text NOT NULL,
  first_at timestamp with time zone NOT NULL,
  last_at timestamp with time zone NOT NULL,
  times integer NOT NULL DEFAULT 1,
  seen_at timestamp with time zone,
  CONSTRAINT help_call_pkey PRIMARY KEY (school_id, id),
  CONSTRAINT help_call_school_id_class_name_fkey FOREIGN KEY (school_id, class_name) REFERENCES school_class(school_id, name) ON UPDATE CASCADE NOT VALID,
  CONSTRAINT help_call_category_check CHECK (category = ANY (ARRAY['self_harm'::text, 'eating'::text, 'abuse'::text, 'bullying'::text, 'sexual'::text, 'friend'::text, 'other'::text]))
);
CREATE INDEX help_call_by_time ON help_call USING btree (school_id, first_at);
CREATE INDEX help_call_unseen ON help_call USING btree (school_id) WHERE seen_at IS NULL;
ALTER TABLE help_call ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY own_school ON help_call TO PUBLIC USING (school_id = current_setting('asunani.school'::text, true));
GRANT DELETE, SELECT, UPDATE (seen_at) ON help_call TO asunani_staff;

CREATE TABLE helpline (
  school_id text NOT NULL,
  "position" integer NOT NULL,
  name text NOT NULL,
  contact text NOT NULL,
  hours text NOT NULL,
  CONSTRAINT helpline_pkey PRIMARY KEY (school_id, "position"),
  CONSTRAINT helpline_school_id_fkey FOREIGN KEY (school_id) REFERENCES school(school_id),
  CONSTRAINT helpline_contact_check CHECK (length(contact) >= 1 AND length(contact) <= 200),
  CONSTRAINT helpline_hours_check CHECK (length(hours) <= 100),
  CONSTRAINT helpline_name_check CHECK (length(name) >= 1 AND length(name) <= 100),
  CONSTRAINT helpline_position_check CHECK ("position" >= 1 AND "position" <= 10)
);
ALTER TABLE helpline ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY own_school ON helpline TO PUBLIC USING (school_id = current_setting('asunani.school'::text, true));
CREATE TRIGGER content_changed AFTER INSERT OR DELETE OR UPDATE ON helpline FOR EACH ROW EXECUTE FUNCTION note_content_change();
GRANT DELETE, INSERT, SELECT ON helpline TO asunani_staff;
GRANT SELECT ON helpline TO asunani_student;

CREATE TABLE hold (
  school_id text NOT NULL,
  id uuid NOT NULL,
  link_id uuid,
  day date NOT NULL,
  admitted_at timestamp with time zone NOT NULL,
  expires_at timestamp with time zone NOT NULL,
  model text NOT NULL,
  location text NOT NULL,
  input_usd numeric NOT NULL,
  cached_usd numeric NOT NULL,
  output_usd numeric NOT NULL,
  usd_rate numeric NOT NULL,
  hold_micros micros NOT NULL,
  kind text NOT NULL DEFAULT 'answer'::text,
  CONSTRAINT hold_pkey PRIMARY KEY (school_id, id)
);
CREATE INDEX hold_by_expiry ON hold USING btree (school_id, expires_at);
ALTER TABLE hold ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY own_school ON hold TO PUBLIC USING (school_id = current_setting('asunani.school'::text, true));
GRANT SELECT ON hold TO asunani_staff;

CREATE TABLE invoice (
  month first_of_month NOT NULL,
  model_micros micros NOT NULL,
  usd_rate numeric NOT NULL,
  hosting_micros micros NOT NULL,
  tax_micros micros NOT NULL,
  billing_zone text NOT NULL,
  CONSTRAINT invoice_pkey PRIMARY KEY (month),
  CONSTRAINT invoice_usd_rate_check CHECK (usd_rate > 0::numeric)
);
GRANT DELETE, INSERT, SELECT, UPDATE ON invoice TO asunani_staff;

CREATE TABLE ledger (
  school_id text NOT NULL,
  id uuid NOT NULL,
  link_id uuid,
  day date NOT NULL,
  admitted_at timestamp with time zone NOT NULL,
  ended_at timestamp with time zone NOT NULL,
  outcome hold_outcome NOT NULL,
  model text NOT NULL,
  location text NOT NULL,
  input_usd numeric NOT NULL,
  cached_usd numeric NOT NULL,
  output_usd numeric NOT NULL,
  usd_rate numeric NOT NULL,
  input_tokens bigint,
  cached_tokens bigint,
  output_tokens bigint,
  hold_micros bigint NOT NULL,
  charged_micros micros NOT NULL,
  slot_returned boolean,
  kind text NOT NULL DEFAULT 'answer'::text,
  cache_write_tokens bigint NOT NULL DEFAULT 0,
  cache_write_usd numeric NOT NULL DEFAULT 0,
  CONSTRAINT ledger_pkey PRIMARY KEY (school_id, id)
);
CREATE INDEX ledger_by_day ON ledger USING btree (school_id, day);
ALTER TABLE ledger ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY across_schools ON ledger FOR SELECT TO asunani_staff USING (current_setting('asunani.across_schools'::text, true) = 'on'::text);
CREATE POLICY own_school ON ledger TO PUBLIC USING (school_id = current_setting('asunani.school'::text, true));
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON ledger FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
GRANT SELECT ON ledger TO asunani_staff;

CREATE TABLE link_day (
  school_id text NOT NULL,
  link_id uuid NOT NULL,
  day date NOT NULL,
  questions tally NOT NULL,
  CONSTRAINT link_day_pkey PRIMARY KEY (school_id, link_id, day)
) WITH (fillfactor=70);
ALTER TABLE link_day ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY own_school ON link_day TO PUBLIC USING (school_id = current_setting('asunani.school'::text, true));
GRANT SELECT ON link_day TO asunani_staff;

CREATE TABLE link_flood (
  school_id text NOT NULL,
  link_id uuid NOT NULL,
  day date NOT NULL,
  CONSTRAINT link_flood_pkey PRIMARY KEY (school_id, day, link_id),
  CONSTRAINT link_flood_school_id_link_id_fkey FOREIGN KEY (school_id, link_id) REFERENCES class_link(school_id, id)
);
ALTER TABLE link_flood ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY own_school ON link_flood TO PUBLIC USING (school_id = current_setting('asunani.school'::text, true));
GRANT SELECT ON link_flood TO asunani_staff;

CREATE TABLE mail_server (
  only_row boolean NOT NULL DEFAULT true,
  state text NOT NULL,
  reply text NOT NULL DEFAULT ''::text,
  CONSTRAINT mail_server_pkey PRIMARY KEY (only_row),
  CONSTRAINT mail_server_only_row_check CHECK (only_row),
  CONSTRAINT mail_server_state_check CHECK (state = ANY (ARRAY['unset'::text, 'set'::text, 'unreachable'::text]))
);
ALTER TABLE mail_server ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY directory ON mail_server TO asunani_staff USING (true);
GRANT SELECT, UPDATE (state, reply) ON mail_server TO asunani_staff;

CREATE TABLE mailbox (
  school_id text,
  role text NOT NULL,
  email text NOT NULL,
  told text[] NOT NULL DEFAULT '{}'::text[],
  reminded_at timestamp with time zone,
  claimed_until timestamp with time zone,
  refused_at timestamp with time zone,
  CONSTRAINT mailbox_school_id_role_email_key UNIQUE NULLS NOT DISTINCT (school_id, role, email),
  CONSTRAINT mailbox_school_id_fkey FOREIGN KEY (school_id) REFERENCES school(school_id),
  CONSTRAINT mailbox_check CHECK (school_id IS NOT NULL OR (role = ANY (ARRAY['admin'::text, 'finance'::text]))),
  CONSTRAINT mailbox_role_check CHECK (role = ANY (ARRAY['admin'::text, 'finance'::text, 'teacher'::text, 'safeguarding'::text]))
);
CREATE INDEX mailbox_by_owner ON mailbox USING btree (COALESCE(school_id, ''::text), role);
ALTER TABLE mailbox ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY across_schools ON mailbox FOR SELECT TO asunani_staff USING (current_setting('asunani.across_schools'::text, true) = 'on'::text);
CREATE POLICY of_the_board ON mailbox TO asunani_staff USING (school_id IS NULL);
CREATE POLICY own_school ON mailbox TO PUBLIC USING (school_id = current_setting('asunani.school'::text, true));
GRANT DELETE, INSERT, SELECT, UPDATE ON mailbox TO asunani_staff;

CREATE TABLE masked_name (
  school_id text NOT NULL,
  name text NOT NULL,
  written_at timestamp with time zone,
  CONSTRAINT masked_name_pkey PRIMARY KEY (school_id, name),
  CONSTRAINT masked_name_school_id_fkey FOREIGN KEY (school_id) REFERENCES school(school_id),
  CONSTRAINT masked_name_name_check CHECK (length(name) >= 2 AND length(name) <= 50)
);
ALTER TABLE masked_name ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY own_school ON masked_name TO PUBLIC USING (school_id = current_setting('asunani.school'::text, true));
CREATE TRIGGER content_changed AFTER INSERT OR DELETE OR UPDATE ON masked_name FOR EACH ROW EXECUTE FUNCTION note_content_change();
GRANT DELETE, INSERT, SELECT ON masked_name TO asunani_staff;
GRANT SELECT ON masked_name TO asunani_student;

CREATE TABLE message (
  school_id text NOT NULL,
  id uuid NOT NULL,
  class_name text NOT NULL,
  thread text NOT NULL,
  asked_at timestamp with time zone NOT NULL,
  question text NOT NULL,
  answer text NOT NULL,
  source_keys text[] NOT NULL,
  unanswered boolean NOT NULL,
  marked_wrong boolean NOT NULL DEFAULT false,
  handled boolean NOT NULL DEFAULT false,
  copy_of uuid,
  answered_by text[],
  CONSTRAINT message_pkey PRIMARY KEY (school_id, id),
  CONSTRAINT message_school_id_class_name_fkey FOREIGN KEY (school_id, class_name) REFERENCES school_class(school_id, name) ON UPDATE CASCADE NOT VALID
);
CREATE INDEX message_by_thread ON message USING btree (school_id, thread, asked_at);
CREATE INDEX message_for_teachers ON message USING btree (school_id, asked_at) WHERE (unanswered OR marked_wrong) AND NOT handled;
ALTER TABLE message ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY own_school ON message TO PUBLIC USING (school_id = current_setting('asunani.school'::text, true));
CREATE TRIGGER spoiled AFTER UPDATE OF marked_wrong, answer ON message FOR EACH ROW EXECUTE FUNCTION stop_sharing();
GRANT DELETE, SELECT (school_id, id, class_name, asked_at, question, answer, source_keys, unanswered, marked_wrong, handled, answered_by), UPDATE (answer, handled, answered_by) ON message TO asunani_staff;
GRANT INSERT, SELECT ON message TO asunani_student;

CREATE TABLE minute_rate (
  school_id text NOT NULL,
  minute timestamp with time zone NOT NULL,
  asker text NOT NULL,
  questions integer NOT NULL,
  CONSTRAINT minute_rate_pkey PRIMARY KEY (school_id, minute, asker),
  CONSTRAINT minute_rate_school_id_fkey FOREIGN KEY (school_id) REFERENCES school(school_id)
) WITH (fillfactor=70);
ALTER TABLE minute_rate ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY own_school ON minute_rate TO PUBLIC USING (school_id = current_setting('asunani.school'::text, true));
GRANT DELETE, SELECT (school_id, minute) ON minute_rate TO asunani_staff;

CREATE TABLE model_price (
  model text NOT NULL,
  location text NOT NULL,
  valid_from date NOT NULL,
  input_usd numeric NOT NULL,
  cached_usd numeric NOT NULL,
  output_usd numeric NOT NULL,
  CONSTRAINT model_price_pkey PRIMARY KEY (model, location, valid_from),
  CONSTRAINT model_price_cached_usd_check CHECK (cached_usd >= 0::numeric AND cached_usd <= 10000::numeric),
  CONSTRAINT model_price_input_usd_check CHECK (input_usd >= 0::numeric AND input_usd <= 10000::numeric),
  CONSTRAINT model_price_output_usd_check CHECK (output_usd >= 0::numeric AND output_usd <= 10000::numeric)
);
GRANT DELETE, INSERT, SELECT, UPDATE ON model_price TO asunani_staff;
GRANT SELECT ON model_price TO asunani_render;
GRANT SELECT ON model_price TO asunani_student;

CREATE TABLE month_spend (
  school_id text NOT NULL,
  month first_of_month NOT NULL,
  monthly_micros micros NOT NULL,
  top_up_micros micros NOT NULL DEFAULT 0,
  spent_micros micros NOT NULL DEFAULT 0,
  estimated_micros micros NOT NULL DEFAULT 0,
  held_micros micros NOT NULL DEFAULT 0,
  questions tally NOT NULL DEFAULT 0,
  rendering_micros micros NOT NULL DEFAULT 0,
  rendering_held_micros micros NOT NULL DEFAULT 0,
  CONSTRAINT month_spend_pkey PRIMARY KEY (school_id, month),
  CONSTRAINT month_spend_school_id_fkey FOREIGN KEY (school_id) REFERENCES school(school_id)
) WITH (fillfactor=50);
ALTER TABLE month_spend ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY across_schools ON month_spend FOR SELECT TO asunani_staff USING (current_setting('asunani.across_schools'::text, true) = 'on'::text);
CREATE POLICY own_school ON month_spend TO PUBLIC USING (school_id = current_setting('asunani.school'::text, true));
CREATE POLICY setting_limits ON month_spend TO asunani_staff USING (current_setting('asunani.setting_limits'::text, true) = 'on'::text);
CREATE POLICY setting_up ON month_spend FOR INSERT TO asunani_staff WITH CHECK (current_setting('asunani.setting_up'::text, true) = 'on'::text);
GRANT INSERT (school_id, month, monthly_micros, top_up_micros), SELECT, UPDATE (monthly_micros, top_up_micros) ON month_spend TO asunani_staff;

CREATE TABLE notice (
  school_id text NOT NULL,
  key text NOT NULL,
  title text NOT NULL,
  body text NOT NULL,
  class_name text,
  year_group text,
  first_day date,
  last_day date,
  shown_from timestamp with time zone,
  shown_until date,
  pinned boolean NOT NULL DEFAULT false,
  corrects text,
  withdrawn_at timestamp with time zone,
  revision integer NOT NULL DEFAULT 1,
  updated_at timestamp with time zone NOT NULL,
  dropped boolean NOT NULL DEFAULT false,
  retired boolean NOT NULL DEFAULT false,
  school_year date,
  overtaken text,
  written_on text,
  due date,
  attachments text[] NOT NULL DEFAULT '{}'::text[],
  CONSTRAINT notice_pkey PRIMARY KEY (school_id, key),
  CONSTRAINT notice_school_id_class_name_fkey FOREIGN KEY (school_id, class_name) REFERENCES school_class(school_id, name) ON UPDATE CASCADE NOT VALID,
  CONSTRAINT notice_school_id_corrects_fkey FOREIGN KEY (school_id, corrects) REFERENCES notice(school_id, key) DEFERRABLE INITIALLY DEFERRED,
  CONSTRAINT notice_school_id_fkey FOREIGN KEY (school_id) REFERENCES school(school_id),
  CONSTRAINT class_notice_has_year CHECK ((school_year IS NULL) = (class_name IS NULL AND year_group IS NULL)) NOT VALID,
  CONSTRAINT notice_body_check CHECK (length(body) <= 20000),
  CONSTRAINT notice_check CHECK (corrects <> key),
  CONSTRAINT notice_check1 CHECK (class_name IS NULL OR year_group IS NULL),
  CONSTRAINT notice_check2 CHECK ((first_day IS NULL) = (last_day IS NULL) AND first_day <= last_day),
  CONSTRAINT notice_check3 CHECK (overtaken IS NULL OR corrects IS NOT NULL),
  CONSTRAINT notice_key_check CHECK (length(key) >= 1 AND length(key) <= 200),
  CONSTRAINT notice_overtaken_check CHECK (overtaken = ANY (ARRAY['edit'::text, 'correction'::text])),
  CONSTRAINT notice_title_check CHECK (length(title) >= 1 AND length(title) <= 200)
);
CREATE INDEX notice_by_appearance ON notice USING btree (school_id, shown_from) WHERE shown_from IS NOT NULL;
CREATE INDEX notice_by_change ON notice USING btree (school_id, updated_at);
CREATE INDEX notice_by_original ON notice USING btree (school_id, corrects) WHERE corrects IS NOT NULL;
ALTER TABLE notice ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY not_withdrawn ON notice AS RESTRICTIVE FOR SELECT TO asunani_render USING (withdrawn_at IS NULL OR pg_has_role('asunani_staff'::name, 'USAGE'::text));
CREATE POLICY own_school ON notice TO PUBLIC USING (school_id = current_setting('asunani.school'::text, true));
CREATE TRIGGER content_changed AFTER INSERT OR DELETE OR UPDATE ON notice FOR EACH ROW EXECUTE FUNCTION note_content_change();
GRANT DELETE, INSERT, SELECT, UPDATE ON notice TO asunani_staff;
GRANT SELECT (school_id, key, title, body, first_day, last_day, shown_from, shown_until, pinned, withdrawn_at, updated_at, school_year, due) ON notice TO asunani_render;
GRANT SELECT ON notice TO asunani_student;

CREATE TABLE notice_source (
  school_id text,
  id uuid NOT NULL,
  name text NOT NULL,
  kind text NOT NULL,
  choices jsonb NOT NULL DEFAULT '{}'::jsonb,
  version integer NOT NULL DEFAULT 0,
  revision integer NOT NULL DEFAULT 0,
  schools text[],
  CONSTRAINT notice_source_pkey PRIMARY KEY (id),
  CONSTRAINT notice_source_school_id_id_key UNIQUE (school_id, id),
  CONSTRAINT notice_source_school_id_name_key UNIQUE NULLS NOT DISTINCT (school_id, name),
  CONSTRAINT notice_source_school_id_fkey FOREIGN KEY (school_id) REFERENCES school(school_id),
  CONSTRAINT notice_source_kind_check CHECK (kind = ANY (ARRAY['named'::text, 'unnamed'::text, 'typed'::text])),
  CONSTRAINT notice_source_name_check CHECK (length(name) >= 1 AND length(name) <= 200)
);
ALTER TABLE notice_source ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY of_the_board ON notice_source TO CURRENT_USER, asunani_staff USING (school_id IS NULL);
CREATE POLICY own_school ON notice_source TO PUBLIC USING (school_id = current_setting('asunani.school'::text, true));
GRANT DELETE, INSERT, SELECT, UPDATE ON notice_source TO asunani_staff;

CREATE TABLE open_day (
  school_id text NOT NULL,
  day date NOT NULL,
  CONSTRAINT open_day_pkey PRIMARY KEY (school_id, day),
  CONSTRAINT open_day_school_id_fkey FOREIGN KEY (school_id) REFERENCES school(school_id)
);
ALTER TABLE open_day ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY own_school ON open_day TO PUBLIC USING (school_id = current_setting('asunani.school'::text, true));
GRANT DELETE, INSERT, SELECT ON open_day TO asunani_staff;
GRANT SELECT ON open_day TO asunani_student;

CREATE TABLE rendering (
  school_id text NOT NULL,
  text_hash text NOT NULL,
  kind text NOT NULL,
  title text NOT NULL,
  body text NOT NULL,
  faithful boolean NOT NULL,
  hidden boolean NOT NULL DEFAULT false,
  made_at timestamp with time zone NOT NULL DEFAULT now(),
  unused_since timestamp with time zone,
  check_version integer NOT NULL DEFAULT 1,
  CONSTRAINT rendering_pkey PRIMARY KEY (school_id, text_hash, kind),
  CONSTRAINT rendering_school_id_fkey FOREIGN KEY (school_id) REFERENCES school(school_id),
  CONSTRAINT rendering_body_check CHECK (length(body) <= 250000),
  CONSTRAINT rendering_title_check CHECK (length(title) <= 10000)
);
ALTER TABLE rendering ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY own_school ON rendering TO PUBLIC USING (school_id = current_setting('asunani.school'::text, true));
CREATE TRIGGER content_changed AFTER INSERT OR DELETE OR UPDATE OF title, body, faithful, hidden ON rendering FOR EACH ROW EXECUTE FUNCTION note_content_change();
GRANT DELETE, INSERT, SELECT, UPDATE (title, body, faithful, hidden, unused_since, check_version) ON rendering TO asunani_staff;
GRANT SELECT (school_id, text_hash, kind) ON rendering TO asunani_render;
GRANT SELECT ON rendering TO asunani_student;

CREATE TABLE rendering_outage (
  tried_by text NOT NULL,
  calls tally NOT NULL,
  not_before timestamp with time zone,
  CONSTRAINT rendering_outage_pkey PRIMARY KEY (tried_by)
);

CREATE TABLE rendering_part (
  school_id text NOT NULL,
  text_hash text NOT NULL,
  part_hash text NOT NULL,
  kind text NOT NULL,
  title text NOT NULL,
  body text NOT NULL,
  CONSTRAINT rendering_part_pkey PRIMARY KEY (school_id, text_hash, part_hash, kind),
  CONSTRAINT rendering_part_school_id_fkey FOREIGN KEY (school_id) REFERENCES school(school_id),
  CONSTRAINT rendering_part_body_check CHECK (length(body) <= 20000),
  CONSTRAINT rendering_part_title_check CHECK (length(title) <= 10000)
);
ALTER TABLE rendering_part ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY own_school ON rendering_part TO PUBLIC USING (school_id = current_setting('asunani.school'::text, true));
GRANT DELETE, SELECT ON rendering_part TO asunani_render;
GRANT DELETE, SELECT ON rendering_part TO asunani_staff;

CREATE TABLE rendering_try (
  school_id text NOT NULL,
  text_hash text NOT NULL,
  kind text NOT NULL,
  tries tally NOT NULL,
  hold_id uuid,
  not_before timestamp with time zone,
  tried_by text,
  CONSTRAINT rendering_try_pkey PRIMARY KEY (school_id, text_hash, kind),
  CONSTRAINT rendering_try_school_id_fkey FOREIGN KEY (school_id) REFERENCES school(school_id)
);
ALTER TABLE rendering_try ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY own_school ON rendering_try TO PUBLIC USING (school_id = current_setting('asunani.school'::text, true));
GRANT DELETE, SELECT ON rendering_try TO asunani_render;
GRANT DELETE, SELECT ON rendering_try TO asunani_staff;

CREATE TABLE school (
  school_id text NOT NULL,
  name text NOT NULL,
  zone text NOT NULL,
  country text NOT NULL,
  plan text NOT NULL,
  uses_model boolean NOT NULL DEFAULT true,
  retention_days integer NOT NULL DEFAULT 30,
  content_version xid8 NOT NULL DEFAULT pg_current_xact_id(),
  created_at timestamp with time zone NOT NULL,
  year_end text,
  started_year date,
  closed_at timestamp with time zone,
  languages text[] NOT NULL DEFAULT '{}'::text[],
  helplines_version xid8 NOT NULL DEFAULT '0'::xid8,
  CONSTRAINT school_pkey PRIMARY KEY (school_id),
  CONSTRAINT school_country_check CHECK (country ~ '^[A-Z]{2}$'::text),
  CONSTRAINT school_languages_check CHECK (cardinality(languages) <= 20),
  CONSTRAINT school_name_check CHECK (length(name) >= 1 AND length(name) <= 200),
  CONSTRAINT school_plan_check CHECK (plan = ANY (ARRAY['basic'::text, 'standard'::text, 'large'::text])),
  CONSTRAINT school_retention_days_check CHECK (retention_days >= 1 AND retention_days <= 366),
  CONSTRAINT school_school_id_check CHECK (school_id ~ '^[a-z0-9][a-z0-9_-]{0,62}$'::text),
  CONSTRAINT school_year_end_check CHECK (year_end ~ '^(0[1-9]|1[0-2])-[0-3][0-9]$'::text)
);
ALTER TABLE school ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY directory ON school FOR SELECT TO asunani_staff USING (true);
CREATE POLICY own_school ON school TO PUBLIC USING (school_id = current_setting('asunani.school'::text, true));
CREATE POLICY setting_up ON school TO asunani_staff USING (current_setting('asunani.setting_up'::text, true) = 'on'::text);
CREATE POLICY to_render ON school FOR SELECT TO asunani_render USING (true);
CREATE TRIGGER languages_changed BEFORE UPDATE OF languages ON school FOR EACH ROW WHEN (new.languages <> old.languages) EXECUTE FUNCTION note_language_change();
GRANT INSERT, SELECT, UPDATE (name, country, plan, uses_model, retention_days, year_end, started_year, languages) ON school TO asunani_staff;
GRANT SELECT (school_id, zone, uses_model, closed_at, languages) ON school TO asunani_render;
GRANT SELECT ON school TO asunani_student;

CREATE TABLE school_class (
  school_id text NOT NULL,
  name text NOT NULL,
  year_group text,
  retired_at timestamp with time zone,
  former_names text[] NOT NULL DEFAULT '{}'::text[],
  CONSTRAINT school_class_pkey PRIMARY KEY (school_id, name),
  CONSTRAINT school_class_school_id_fkey FOREIGN KEY (school_id) REFERENCES school(school_id),
  CONSTRAINT school_class_name_check CHECK (length(name) >= 1 AND length(name) <= 50),
  CONSTRAINT school_class_year_group_check CHECK (length(year_group) >= 1 AND length(year_group) <= 50)
);
CREATE UNIQUE INDEX school_class_any_case ON school_class USING btree (school_id, lower(name));
ALTER TABLE school_class ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY own_school ON school_class TO PUBLIC USING (school_id = current_setting('asunani.school'::text, true));
CREATE POLICY setting_up ON school_class TO asunani_staff USING (current_setting('asunani.setting_up'::text, true) = 'on'::text);
CREATE TRIGGER name_taken BEFORE INSERT OR UPDATE OF name ON school_class FOR EACH ROW WHEN (new.retired_at IS NULL) EXECUTE FUNCTION free_retired_name();
GRANT INSERT, SELECT, UPDATE (name, year_group, retired_at, former_names) ON school_class TO asunani_staff;
GRANT SELECT ON school_class TO asunani_student;

CREATE TABLE school_gate (
  school_id text NOT NULL,
  paused boolean NOT NULL DEFAULT false,
  monthly_micros micros NOT NULL,
  daily_questions tally NOT NULL DEFAULT 1000,
  link_per_day tally NOT NULL DEFAULT 300,
  link_per_minute tally NOT NULL DEFAULT 60,
  device_per_minute tally NOT NULL DEFAULT 6,
  rendering_percent integer NOT NULL DEFAULT 20,
  CONSTRAINT school_gate_pkey PRIMARY KEY (school_id),
  CONSTRAINT school_gate_school_id_fkey FOREIGN KEY (school_id) REFERENCES school(school_id),
  CONSTRAINT school_gate_rendering_percent_check CHECK (rendering_percent >= 0 AND rendering_percent <= 100)
);
ALTER TABLE school_gate ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY across_schools ON school_gate FOR SELECT TO asunani_staff USING (current_setting('asunani.across_schools'::text, true) = 'on'::text);
CREATE POLICY own_school ON school_gate TO PUBLIC USING (school_id = current_setting('asunani.school'::text, true));
CREATE POLICY setting_limits ON school_gate TO asunani_staff USING (current_setting('asunani.setting_limits'::text, true) = 'on'::text);
CREATE POLICY setting_up ON school_gate FOR INSERT TO asunani_staff WITH CHECK (current_setting('asunani.setting_up'::text, true) = 'on'::text);
GRANT INSERT, SELECT, UPDATE ON school_gate TO asunani_staff;

CREATE TABLE shared_answer (
  school_id text NOT NULL,
  class_view text NOT NULL,
  question_key text NOT NULL,
  message_id uuid NOT NULL,
  source_titles text[] NOT NULL,
  expires_at timestamp with time zone NOT NULL,
  CONSTRAINT shared_answer_pkey PRIMARY KEY (school_id, class_view, question_key),
  CONSTRAINT shared_answer_school_id_message_id_key UNIQUE (school_id, message_id),
  CONSTRAINT shared_answer_school_id_message_id_fkey FOREIGN KEY (school_id, message_id) REFERENCES message(school_id, id) ON DELETE CASCADE
);
ALTER TABLE shared_answer ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY own_school ON shared_answer TO PUBLIC USING (school_id = current_setting('asunani.school'::text, true));

CREATE TABLE source_delivery (
  school_id text NOT NULL,
  source_id uuid NOT NULL,
  revision integer NOT NULL,
  problem jsonb,
  version integer NOT NULL,
  CONSTRAINT source_delivery_pkey PRIMARY KEY (school_id, source_id),
  CONSTRAINT source_delivery_school_id_fkey FOREIGN KEY (school_id) REFERENCES school(school_id)
);
ALTER TABLE source_delivery ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY own_school ON source_delivery TO PUBLIC USING (school_id = current_setting('asunani.school'::text, true));
GRANT DELETE, INSERT, SELECT, UPDATE ON source_delivery TO asunani_staff;

CREATE TABLE source_item (
  school_id text,
  source_id uuid NOT NULL,
  version integer NOT NULL,
  key text NOT NULL,
  file_key text NOT NULL,
  said jsonb,
  has_uid boolean NOT NULL DEFAULT false,
  taken boolean NOT NULL DEFAULT false,
  CONSTRAINT source_item_pkey PRIMARY KEY (source_id, version, key),
  CONSTRAINT source_item_school_id_source_id_version_fkey FOREIGN KEY (school_id, source_id, version) REFERENCES source_version(school_id, source_id, version) ON DELETE CASCADE
);
CREATE INDEX source_item_by_key ON source_item USING btree (school_id, key);
ALTER TABLE source_item ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY of_the_board ON source_item TO CURRENT_USER, asunani_staff USING (school_id IS NULL);
CREATE POLICY own_school ON source_item TO PUBLIC USING (school_id = current_setting('asunani.school'::text, true));
GRANT DELETE, INSERT, SELECT, UPDATE ON source_item TO asunani_staff;

CREATE TABLE source_notice (
  school_id text NOT NULL,
  key text NOT NULL,
  file_key text NOT NULL,
  said jsonb,
  unsettled_since jsonb,
  source_id uuid,
  listed boolean NOT NULL DEFAULT false,
  typed jsonb,
  agreed jsonb,
  CONSTRAINT source_notice_pkey PRIMARY KEY (school_id, key),
  CONSTRAINT source_notice_school_id_fkey FOREIGN KEY (school_id) REFERENCES school(school_id)
);
CREATE INDEX source_notice_by_source ON source_notice USING btree (school_id, source_id);
CREATE INDEX source_notice_unsettled ON source_notice USING btree (school_id) WHERE unsettled_since IS NOT NULL;
ALTER TABLE source_notice ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY own_school ON source_notice TO PUBLIC USING (school_id = current_setting('asunani.school'::text, true));
GRANT DELETE, INSERT, SELECT, UPDATE ON source_notice TO asunani_staff;

CREATE TABLE source_version (
  school_id text,
  source_id uuid NOT NULL,
  version integer NOT NULL,
  at timestamp with time zone NOT NULL,
  file_name text NOT NULL,
  choices jsonb NOT NULL DEFAULT '{}'::jsonb,
  schools text[],
  remarks jsonb NOT NULL DEFAULT '{"all": []}'::jsonb,
  CONSTRAINT source_version_pkey PRIMARY KEY (source_id, version),
  CONSTRAINT source_version_school_id_source_id_version_key UNIQUE (school_id, source_id, version),
  CONSTRAINT source_version_school_id_source_id_fkey FOREIGN KEY (school_id, source_id) REFERENCES notice_source(school_id, id) ON DELETE CASCADE
);
ALTER TABLE source_version ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY of_the_board ON source_version TO CURRENT_USER, asunani_staff USING (school_id IS NULL);
CREATE POLICY own_school ON source_version TO PUBLIC USING (school_id = current_setting('asunani.school'::text, true));
GRANT DELETE, INSERT, SELECT, UPDATE ON source_version TO asunani_staff;

CREATE TABLE staff_member (
  email text NOT NULL,
  role text NOT NULL,
  school_id text,
  CONSTRAINT staff_member_email_role_school_id_key UNIQUE NULLS NOT DISTINCT (email, role, school_id),
  CONSTRAINT staff_member_school_id_fkey FOREIGN KEY (school_id) REFERENCES school(school_id),
  CONSTRAINT staff_member_check CHECK ((school_id IS NULL) = (role = ANY (ARRAY['admin'::text, 'finance'::text]))),
  CONSTRAINT staff_member_email_check CHECK (email = lower(email) AND length(email) <= 254),
  CONSTRAINT staff_member_role_check CHECK (role = ANY (ARRAY['admin'::text, 'finance'::text, 'teacher'::text, 'safeguarding'::text]))
);
CREATE INDEX staff_member_by_school ON staff_member USING btree (school_id);
ALTER TABLE staff_member ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY directory ON staff_member TO asunani_staff USING (true);
CREATE POLICY own_school ON staff_member TO PUBLIC USING (school_id = current_setting('asunani.school'::text, true));
GRANT DELETE, INSERT, SELECT ON staff_member TO asunani_staff;

CREATE TABLE timetable_change (
  school_id text NOT NULL,
  class_name text NOT NULL,
  day date NOT NULL,
  lessons text NOT NULL,
  bring text NOT NULL,
  no_school boolean NOT NULL,
  school_year date NOT NULL,
  despite_closures uuid[] NOT NULL DEFAULT '{}'::uuid[],
  due text NOT NULL DEFAULT ''::text,
  ends time without time zone,
  notes text NOT NULL DEFAULT ''::text,
  CONSTRAINT timetable_change_pkey PRIMARY KEY (school_id, class_name, day),
  CONSTRAINT timetable_change_school_id_class_name_fkey FOREIGN KEY (school_id, class_name) REFERENCES school_class(school_id, name) ON UPDATE CASCADE NOT VALID,
  CONSTRAINT timetable_change_bring_check CHECK (length(bring) <= 500),
  CONSTRAINT timetable_change_due_check CHECK (length(due) <= 500),
  CONSTRAINT timetable_change_lessons_check CHECK (length(lessons) <= 500),
  CONSTRAINT timetable_change_notes_check CHECK (length(notes) <= 500)
);
ALTER TABLE timetable_change ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY own_school ON timetable_change TO PUBLIC USING (school_id = current_setting('asunani.school'::text, true));
CREATE TRIGGER content_changed AFTER INSERT OR DELETE OR UPDATE ON timetable_change FOR EACH ROW EXECUTE FUNCTION note_content_change();
GRANT DELETE, INSERT, SELECT, UPDATE ON timetable_change TO asunani_staff;
GRANT SELECT ON timetable_change TO asunani_render;
GRANT SELECT ON timetable_change TO asunani_student;

CREATE TABLE timetable_day (
  school_id text NOT NULL,
  class_name text NOT NULL,
  weekday integer NOT NULL,
  lessons text NOT NULL,
  bring text NOT NULL,
  school_year date NOT NULL,
  due text NOT NULL DEFAULT ''::text,
  ends time without time zone,
  notes text NOT NULL DEFAULT ''::text,
  CONSTRAINT timetable_day_pkey PRIMARY KEY (school_id, class_name, school_year, weekday),
  CONSTRAINT timetable_day_school_id_class_name_fkey FOREIGN KEY (school_id, class_name) REFERENCES school_class(school_id, name) ON UPDATE CASCADE NOT VALID,
  CONSTRAINT timetable_day_bring_check CHECK (length(bring) <= 500),
  CONSTRAINT timetable_day_due_check CHECK (length(due) <= 500),
  CONSTRAINT timetable_day_lessons_check CHECK (length(lessons) <= 500),
  CONSTRAINT timetable_day_notes_check CHECK (length(notes) <= 500),
  CONSTRAINT timetable_day_weekday_check CHECK (weekday >= 1 AND weekday <= 7)
);
ALTER TABLE timetable_day ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY own_school ON timetable_day TO PUBLIC USING (school_id = current_setting('asunani.school'::text, true));
CREATE TRIGGER content_changed AFTER INSERT OR DELETE OR UPDATE ON timetable_day FOR EACH ROW EXECUTE FUNCTION note_content_change();
GRANT DELETE, INSERT, SELECT, UPDATE ON timetable_day TO asunani_staff;
GRANT SELECT ON timetable_day TO asunani_render;
GRANT SELECT ON timetable_day TO asunani_student;

CREATE TABLE timetable_save (
  school_id text NOT NULL,
  class_name text NOT NULL,
  number integer NOT NULL,
  school_year date NOT NULL,
  last_day date NOT NULL,
  saved jsonb NOT NULL,
  CONSTRAINT timetable_save_pkey PRIMARY KEY (school_id, class_name, number),
  CONSTRAINT timetable_save_school_id_class_name_fkey FOREIGN KEY (school_id, class_name) REFERENCES school_class(school_id, name) ON UPDATE CASCADE ON DELETE CASCADE
);
ALTER TABLE timetable_save ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY own_school ON timetable_save TO PUBLIC USING (school_id = current_setting('asunani.school'::text, true));
GRANT DELETE, INSERT, SELECT ON timetable_save TO asunani_staff;

CREATE TABLE use_day (
  school_id text NOT NULL,
  link_id uuid NOT NULL,
  kind text NOT NULL,
  day date NOT NULL,
  times bigint NOT NULL,
  CONSTRAINT use_day_pkey PRIMARY KEY (school_id, link_id, kind, day),
  CONSTRAINT use_day_school_id_fkey FOREIGN KEY (school_id) REFERENCES school(school_id)
) WITH (fillfactor=90);
ALTER TABLE use_day ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY own_school ON use_day TO PUBLIC USING (school_id = current_setting('asunani.school'::text, true));
GRANT SELECT ON use_day TO asunani_staff;

CREATE TABLE use_month (
  school_id text NOT NULL,
  month first_of_month NOT NULL,
  kind text NOT NULL,
  times bigint NOT NULL,
  CONSTRAINT use_month_pkey PRIMARY KEY (school_id, month, kind),
  CONSTRAINT use_month_school_id_fkey FOREIGN KEY (school_id) REFERENCES school(school_id)
) WITH (fillfactor=70);
ALTER TABLE use_month ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY across_schools ON use_month FOR SELECT TO asunani_staff USING (current_setting('asunani.across_schools'::text, true) = 'on'::text);
CREATE POLICY own_school ON use_month TO PUBLIC USING (school_id = current_setting('asunani.school'::text, true));
GRANT SELECT ON use_month TO asunani_staff;

CREATE TABLE write_rate (
  email text NOT NULL,
  latest timestamp with time zone[] NOT NULL,
  CONSTRAINT write_rate_pkey PRIMARY KEY (email)
);
ALTER TABLE write_rate ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY directory ON write_rate TO asunani_staff USING (true);
GRANT DELETE, INSERT, SELECT, UPDATE (latest) ON write_rate TO asunani_staff;

CREATE OR REPLACE FUNCTION public.admit_question(of_school text, of_link uuid, device text, hold_id uuid, now timestamp with time zone, hold_expires_at timestamp with time zone, for_model text, at_location text, in_currency text, rate numeric, max_input integer, max_output integer, may_call boolean, in_thread text, turns_since timestamp with time zone, for_key text, asked text, masked_by text, streaming text[], OUT verdict text, OUT retry_at timestamp with time zone, OUT held bigint, OUT expired_holds integer, OUT follows_up boolean, OUT seen text, OUT stored_text text, OUT stored_keys text[], OUT stored_titles text[], OUT stored_unanswered boolean)
 RETURNS record
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
 SET lock_timeout TO '500ms'
 SET plan_cache_mode TO 'force_generic_plan'
 SET enable_seqscan TO 'off'
 SET enable_bitmapscan TO 'off'
AS $function$
DECLARE
  local_zone text;
  school_uses_model boolean;
  today date;
  this_minute timestamptz := date_trunc('minute', now, 'UTC');
  price model_price;
  gate school_gate;
  asker_state record;
  state record;
  original uuid;
BEGIN
  PERFORM set_config('asunani.school', of_school, true);
  SELECT zone, uses_model INTO STRICT local_zone, school_uses_model
  FROM school WHERE school_id = of_school;
  today := (now AT TIME ZONE local_zone)::date;
  expired_holds := 0;
  SELECT * INTO price FROM price_in_force(for_model, at_location, today);
  IF NOT FOUND THEN
    verdict := 'no_price';
    RETURN;
  END IF;
  held := worst_case_cost(price, rate, max_input, max_output);
  gate := lock_gate(of_school);
  expired_holds := end_expired_holds(gate, now);
  SELECT deployment.currency, deployment.paused AS all_paused,
         EXISTS (SELECT FROM class_link WHERE school_id = of_school AND id = of_link
                   AND revoked_at IS NULL AND tstzrange(starts_at, expires_at) @> now) AS link_live,
         coalesce((SELECT questions FROM minute_rate WHERE school_id = of_school
                     AND minute = this_minute AND asker = device), 0) AS device_minute,
         coalesce((SELECT questions FROM minute_rate WHERE school_id = of_school
                     AND minute = this_minute AND asker = of_link::text), 0) AS link_minute,
         EXISTS (SELECT FROM message WHERE school_id = of_school AND thread = in_thread
                   AND asked_at > turns_since) AS has_turns,
         (SELECT content_version::text || country FROM school WHERE school_id = of_school) AS masking
  INTO STRICT asker_state FROM deployment WHERE only_row;
  follows_up := asker_state.has_turns;
  verdict := CASE
    WHEN asker_state.currency IS DISTINCT FROM in_currency THEN 'other_currency'
    WHEN NOT asker_state.link_live THEN 'link_gone'
    WHEN gate.paused OR asker_state.all_paused THEN 'paused'
    WHEN NOT school_uses_model THEN 'no_model'
    WHEN asker_state.device_minute >= gate.device_per_minute THEN 'rate_limited_device'
    WHEN asker_state.link_minute >= gate.link_per_minute THEN 'rate_limited_link'
  END;
  IF verdict IS NULL AND for_key IS NOT NULL AND NOT follows_up THEN
    IF masked_by IS DISTINCT FROM asker_state.masking THEN
      verdict := 'stale_index';
    ELSE
      seen := class_view(of_school, of_link, now);
      SELECT message.id, answer, source_keys, source_titles, unanswered
      INTO original, stored_text, stored_keys, stored_titles, stored_unanswered
      FROM shared_answer shared
      JOIN message ON (message.school_id, message.id) = (shared.school_id, shared.message_id)
      WHERE shared.school_id = of_school AND shared.class_view = seen AND question_key = for_key
        AND expires_at > now;
      verdict := CASE WHEN FOUND THEN 'stored' WHEN seen = ANY (streaming) THEN 'following' END;
    END IF;
  END IF;
  IF verdict IS NULL AND NOT may_call THEN
    verdict := 'not_shared';
  ELSIF verdict IS NULL THEN
    SELECT coalesce((SELECT questions FROM link_day WHERE school_id = of_school
                       AND link_id = of_link AND day = today), 0) AS link_today,
           coalesce((SELECT questions FROM day_spend WHERE school_id = of_school
                       AND day = today), 0) AS school_today,
           gate.monthly_micros + coalesce(spend.top_up_micros, 0) AS limit_micros,
           coalesce(spend.spent_micros, 0) AS spent_micros,
           coalesce(spend.held_micros, 0) AS held_micros
    INTO STRICT state
    FROM (SELECT) one_row
    LEFT JOIN month_spend spend ON spend.school_id = of_school AND spend.month = month_of(today);
    verdict := CASE
      WHEN state.link_today >= gate.link_per_day THEN 'rate_limited_link_daily'
      WHEN state.school_today >= gate.daily_questions THEN 'rate_limited_school_daily'
      WHEN state.limit_micros = 0 OR state.spent_micros + held > state.limit_micros
        THEN 'spend_limit_reached'
      WHEN state.spent_micros + state.held_micros + held > state.limit_micros THEN 'busy'
      ELSE 'admitted'
    END;
    IF verdict = 'spend_limit_reached' AND state.limit_micros > 0 THEN
      PERFORM raise_alert(of_school, 'spend_100', month_of(today), state.limit_micros::text, now);
    ELSIF verdict = 'rate_limited_link_daily' AND gate.link_per_day > 0
       OR verdict = 'admitted' AND state.link_today + 1 = gate.link_per_day THEN
      PERFORM raise_alert(of_school, 'link_day', today, of_link::text, now);
    END IF;
  END IF;
  IF verdict NOT IN ('admitted', 'stored', 'following') THEN
    retry_at := CASE
      WHEN verdict = 'rate_limited_device' AND gate.device_per_minute > 0
        OR verdict = 'rate_limited_link' AND gate.link_per_minute > 0
        THEN this_minute + interval '1 minute'
      WHEN verdict = 'rate_limited_link_daily' AND gate.link_per_day > 0
        OR verdict = 'rate_limited_school_daily' AND gate.daily_questions > 0
        THEN (today + 1)::timestamp AT TIME ZONE local_zone
      WHEN verdict = 'spend_limit_reached' AND gate.monthly_micros > 0 AND held <= gate.monthly_micros
        THEN (month_of(today) + interval '1 month') AT TIME ZONE local_zone
      WHEN verdict = 'busy' THEN now + interval '3 seconds'
    END;
    PERFORM set_config('synchronous_commit', 'off', true);
    RETURN;
  END IF;
  INSERT INTO minute_rate AS counted
  VALUES (of_school, this_minute, device, 1), (of_school, this_minute, of_link::text, 1)
  ON CONFLICT (school_id, minute, asker) DO UPDATE SET questions = counted.questions + 1;
  IF verdict = 'stored' THEN
    PERFORM copy_message(of_school, of_link, original, hold_id, in_thread, asked, now);
  ELSIF verdict = 'admitted' THEN
    INSERT INTO link_day AS counted VALUES (of_school, of_link, today, 1)
    ON CONFLICT (school_id, link_id, day) DO UPDATE SET questions = counted.questions + 1;
    INSERT INTO day_spend AS counted (school_id, day, questions) VALUES (of_school, today, 1)
    ON CONFLICT (school_id, day) DO UPDATE SET questions = counted.questions + 1;
    INSERT INTO month_spend AS counted (school_id, month, monthly_micros, held_micros, questions)
    VALUES (of_school, month_of(today), gate.monthly_micros, held, 1)
    ON CONFLICT (school_id, month) DO UPDATE
    SET monthly_micros = gate.monthly_micros, held_micros = counted.held_micros + held,
        questions = counted.questions + 1;
    INSERT INTO hold (school_id, id, link_id, day, admitted_at, expires_at, model, location,
                      input_usd, cached_usd, output_usd, usd_rate, hold_micros)
    VALUES (of_school, hold_id, of_link, today, now, hold_expires_at, for_model, at_location,
            price.input_usd, price.cached_usd, price.output_usd, rate, held);
  END IF;
END $function$;
GRANT EXECUTE ON FUNCTION admit_question TO asunani_student;

CREATE OR REPLACE FUNCTION public.admit_rendering(of_school text, of_text text, of_part text, kinds text[], new_hold uuid, now timestamp with time zone, hold_expires_at timestamp with time zone, for_model text, at_location text, in_currency text, rate numeric, max_input integer, max_output integer, trier text)
 RETURNS text
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
 SET lock_timeout TO '2s'
AS $function$
DECLARE
  today date;
  price model_price;
  held bigint;
  gate school_gate;
  state record;
  verdict text;
BEGIN
  PERFORM set_config('asunani.school', of_school, true);
  SELECT (now AT TIME ZONE zone)::date INTO STRICT today FROM school WHERE school_id = of_school;
  SELECT * INTO price FROM price_in_force(for_model, at_location, today);
  held := worst_case_cost(price, rate, max_input, max_output);
  gate := lock_gate(of_school);
  PERFORM end_expired_holds(gate, now);
  SELECT deployment.currency, deployment.paused OR gate.paused AS paused,
         school.uses_model, school.closed_at, tried.tries, tried.not_before,
         EXISTS (SELECT FROM rendering_outage WHERE tried_by = trier AND not_before > now) AS outage,
         EXISTS (SELECT FROM rendering_try JOIN hold USING (school_id)
                 WHERE school_id = of_school AND text_hash = of_text AND id = hold_id)
           OR EXISTS (SELECT FROM rendering WHERE school_id = of_school AND text_hash = of_text
                        AND kind = ANY (kinds))
           OR EXISTS (SELECT FROM rendering_part WHERE school_id = of_school AND text_hash = of_text
                        AND part_hash = of_part AND kind = ANY (kinds)) AS taken,
         month.limit_micros,
         div(month.limit_micros::numeric * gate.rendering_percent, 100) AS share_micros,
         coalesce(spend.spent_micros, 0) AS spent, coalesce(spend.held_micros, 0) AS open,
         coalesce(spend.rendering_micros, 0) AS own_spent,
         coalesce(spend.rendering_held_micros, 0) AS own_open
  INTO STRICT state
  FROM deployment JOIN school ON school.school_id = of_school
  LEFT JOIN month_spend spend ON spend.school_id = of_school AND spend.month = month_of(today)
  CROSS JOIN (SELECT max(tries) AS tries, max(not_before) AS not_before FROM rendering_try
              WHERE school_id = of_school AND text_hash = of_text AND kind = ANY (kinds)) tried
  CROSS JOIN LATERAL (SELECT gate.monthly_micros + coalesce(spend.top_up_micros, 0) AS limit_micros) month;
  verdict := CASE
    WHEN state.closed_at IS NOT NULL OR state.paused OR NOT state.uses_model THEN 'switched_off'
    WHEN state.share_micros = 0 THEN 'no_money'
    WHEN held IS NULL OR state.currency IS DISTINCT FROM in_currency THEN 'no_price'
    WHEN state.taken OR state.tries >= 3 OR state.not_before > now THEN 'not_this_text'
    WHEN state.spent + held > state.limit_micros OR state.own_spent + held > state.share_micros
      THEN 'no_money'
    WHEN state.spent + state.open + held > state.limit_micros
      OR state.own_spent + state.own_open + held > state.share_micros THEN 'busy'
    WHEN state.outage THEN 'outage'
    ELSE 'admitted'
  END;
  IF verdict <> 'admitted' THEN
    RETURN verdict;
  END IF;
  INSERT INTO rendering_try AS tried
  SELECT of_school, of_text, kind, 1, new_hold, NULL, trier FROM unnest(kinds) kind
  ON CONFLICT (school_id, text_hash, kind) DO UPDATE
  SET tries = tried.tries + 1, hold_id = new_hold, tried_by = trier;
  INSERT INTO day_spend (school_id, day, questions) VALUES (of_school, today, 0) ON CONFLICT DO NOTHING;
  INSERT INTO month_spend AS counted (school_id, month, monthly_micros, held_micros, rendering_held_micros)
  VALUES (of_school, month_of(today), gate.monthly_micros, held, held)
  ON CONFLICT (school_id, month) DO UPDATE
  SET monthly_micros = gate.monthly_micros, held_micros = counted.held_micros + held,
      rendering_held_micros = counted.rendering_held_micros + held;
  INSERT INTO hold (school_id, id, kind, day, admitted_at, expires_at, model, location,
                    input_usd, cached_usd, output_usd, usd_rate, hold_micros)
  VALUES (of_school, new_hold, 'rendering', today, now, hold_expires_at, for_model, at_location,
          price.input_usd, price.cached_usd, price.output_usd, rate, held);
  RETURN verdict;
END $function$;
GRANT EXECUTE ON FUNCTION admit_rendering TO asunani_render;

CREATE OR REPLACE FUNCTION public.class_view(of_school text, of_link uuid, now timestamp with time zone)
 RETURNS text
 LANGUAGE plpgsql
 STABLE
AS $function$
BEGIN
  RETURN (
    SELECT encode(sha256(convert_to(ROW(
      school.xmin, class.xmin, class.name, link.school_year, today,
      (SELECT max(shown_from) FROM notice WHERE school_id = of_school AND shown_from <= now),
      ARRAY(SELECT day FROM open_day WHERE school_id = of_school AND day > today - 70 ORDER BY 1),
      ARRAY(SELECT id || xmin::text FROM closure WHERE school_id = of_school AND last_day > today - 70
            UNION ALL
            SELECT id || xmin::text FROM closure WHERE school_id IS NULL AND last_day > today - 70
            ORDER BY 1))::text, 'UTF8')), 'hex')
    FROM school, CAST(now AT TIME ZONE zone AS date) today, class_link link, school_class class
    WHERE school.school_id = of_school AND link.school_id = of_school AND link.id = of_link
      AND class.school_id = of_school AND class.name = link.class_name);
END $function$;
GRANT EXECUTE ON FUNCTION class_view TO asunani_student;

CREATE OR REPLACE FUNCTION public.close_expired_holds(of_school text, now timestamp with time zone)
 RETURNS integer
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
 SET lock_timeout TO '4s'
AS $function$
BEGIN
  PERFORM set_config('asunani.school', of_school, true);
  RETURN end_expired_holds(lock_gate(of_school), now);
END $function$;
GRANT EXECUTE ON FUNCTION close_expired_holds TO asunani_staff;

CREATE OR REPLACE FUNCTION public.close_school(of_school text, now timestamp with time zone)
 RETURNS text
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
AS $function$
DECLARE
  closing school;
  hidden regclass;
BEGIN
  SELECT erased INTO hidden FROM erased_tables() erased
  WHERE NOT EXISTS (SELECT FROM pg_policy WHERE polrelid = erased AND polname = 'own_school');
  IF FOUND THEN
    RAISE EXCEPTION '% lacks the policy own_school, so its rows might escape erasing', hidden;
  END IF;
  PERFORM set_config('asunani.school', of_school, true);
  PERFORM pg_advisory_xact_lock(hashtextextended('open ' || of_school, 0));
  SELECT * INTO STRICT closing FROM school WHERE school_id = of_school FOR NO KEY UPDATE;
  IF closing.closed_at IS NOT NULL THEN
    RETURN 'closed_already';
  END IF;
  PERFORM pg_advisory_xact_lock(hashtextextended('limits', 0));
  PERFORM lock_gate(of_school);
  PERFORM FROM school_class WHERE school_id = of_school FOR UPDATE;
  PERFORM FROM class_link WHERE school_id = of_school FOR UPDATE;
  IF EXISTS (SELECT FROM help_call WHERE school_id = of_school AND seen_at IS NULL) THEN
    RETURN 'unseen_call';
  END IF;
  EXECUTE (SELECT format('WITH %s SELECT', string_agg(
             format('erased_%s AS (DELETE FROM %s WHERE school_id = $1)', erased::oid, erased), ', '))
           FROM erased_tables() erased)
  USING of_school;
  UPDATE school SET name = school_id, closed_at = now WHERE school_id = of_school;
  UPDATE school_gate SET monthly_micros = 0, paused = false WHERE school_id = of_school;
  INSERT INTO month_spend (school_id, month, monthly_micros)
  VALUES (of_school, month_of((now AT TIME ZONE closing.zone)::date), 0)
  ON CONFLICT (school_id, month) DO UPDATE SET monthly_micros = 0, top_up_micros = 0;
  RETURN 'closed';
END $function$;
GRANT EXECUTE ON FUNCTION close_school TO asunani_staff;

CREATE OR REPLACE FUNCTION public.copy_message(of_school text, of_link uuid, original uuid, new_id uuid, in_thread text, asked text, now timestamp with time zone)
 RETURNS void
 LANGUAGE plpgsql
AS $function$
DECLARE
  not_in_notices boolean;
BEGIN
  INSERT INTO message AS copy (school_id, id, class_name, thread, asked_at, question, answer,
                               source_keys, unanswered, handled, copy_of)
  SELECT of_school, new_id, link.class_name, in_thread, now, asked, answer, source_keys,
         unanswered, link.revoked_at IS NOT NULL, original
  FROM message, class_link link
  WHERE message.school_id = of_school AND message.id = original
    AND link.school_id = of_school AND link.id = of_link AND link.class_name = message.class_name
  ON CONFLICT DO NOTHING
  RETURNING copy.unanswered INTO not_in_notices;
  IF FOUND THEN
    PERFORM count_use(of_school, of_link, now,
                      ARRAY['answered', 'shared', CASE WHEN not_in_notices THEN 'not_in_notices' END], 1);
  END IF;
END $function$;

CREATE OR REPLACE FUNCTION public.count_loads(of_school text, of_link uuid, loaded timestamp with time zone, times integer)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
 SET lock_timeout TO '100ms'
 SET plan_cache_mode TO 'force_generic_plan'
 SET enable_seqscan TO 'off'
 SET enable_bitmapscan TO 'off'
AS $function$
BEGIN
  PERFORM set_config('asunani.school', of_school, true);
  PERFORM set_config('synchronous_commit', 'off', true);
  IF times > 0 AND stays_open(of_school) THEN
    PERFORM pg_advisory_xact_lock(hashtextextended('loads ' || of_school, 0));
    PERFORM count_use(of_school, of_link, loaded, '{opened}', least(times, 10000));
  END IF;
END $function$;
GRANT EXECUTE ON FUNCTION count_loads TO asunani_student;

CREATE OR REPLACE FUNCTION public.count_refusals(of_school text, of_link uuid, reason text, asked timestamp with time zone, times integer)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
 SET lock_timeout TO '500ms'
 SET plan_cache_mode TO 'force_generic_plan'
 SET enable_seqscan TO 'off'
 SET enable_bitmapscan TO 'off'
AS $function$
BEGIN
  PERFORM set_config('asunani.school', of_school, true);
  PERFORM lock_gate(of_school);
  PERFORM count_use(of_school, of_link, asked, ARRAY[CASE
    WHEN reason IN ('rate_limited_device', 'rate_limited_link') THEN 'too_fast'
    WHEN reason IN ('rate_limited_link_daily', 'rate_limited_school_daily') THEN 'daily_limit'
    WHEN reason = 'spend_limit_reached' THEN 'spend_limit'
    WHEN reason IN ('paused', 'no_model') THEN 'paused'
    WHEN reason IN ('link_gone', 'out_of_scope', 'busy') THEN reason
    ELSE 'failed'
  END], least(times, 10000)) WHERE times > 0;
END $function$;
GRANT EXECUTE ON FUNCTION count_refusals TO asunani_student;

CREATE OR REPLACE FUNCTION public.count_use(of_school text, of_link uuid, asked timestamp with time zone, kinds text[], more integer)
 RETURNS void
 LANGUAGE plpgsql
AS $function$
BEGIN
  WITH seen AS (
    SELECT (asked AT TIME ZONE zone)::date AS day, kind
    FROM school, class_link link, unnest(kinds) kind
    WHERE school.school_id = of_school AND link.school_id = of_school AND link.id = of_link
      AND NOT link.preview AND kind IS NOT NULL),
  daily AS (
    INSERT INTO use_day AS counted SELECT of_school, of_link, kind, day, more FROM seen
    WHERE kind <> 'failed'
    ON CONFLICT (school_id, link_id, kind, day) DO UPDATE SET times = counted.times + more)
  INSERT INTO use_month AS counted SELECT of_school, month_of(day), kind, more FROM seen
  ON CONFLICT (school_id, month, kind) DO UPDATE SET times = counted.times + more;
END $function$;

CREATE OR REPLACE FUNCTION public.end_expired_holds(gate school_gate, now timestamp with time zone)
 RETURNS integer
 LANGUAGE plpgsql
AS $function$
DECLARE
  expired uuid;
  ended integer := 0;
BEGIN
  FOR expired IN
    SELECT id FROM hold WHERE school_id = gate.school_id AND expires_at <= statement_timestamp()
  LOOP
    PERFORM end_hold(gate, expired, 'estimated', NULL, NULL, NULL, now, false);
    ended := ended + 1;
  END LOOP;
  RETURN ended;
END $function$;

CREATE OR REPLACE FUNCTION public.end_hold(gate school_gate, hold_id uuid, how text, input bigint, cached bigint, output bigint, now timestamp with time zone, return_slot boolean, cache_write bigint DEFAULT 0)
 RETURNS bigint
 LANGUAGE plpgsql
AS $function$
DECLARE
  ended hold;
  question boolean;
  write_usd numeric;
  reported bigint;
  charge bigint;
  spend month_spend;
  limit_micros bigint;
BEGIN
  DELETE FROM hold WHERE school_id = gate.school_id AND id = hold_id RETURNING * INTO ended;
  IF NOT FOUND THEN
    RETURN NULL;
  END IF;
  question := ended.kind = 'answer';
  write_usd := trim_scale(ended.input_usd * 1.25);
  reported := ceil(ended.usd_rate * ((input - cached - cache_write) * ended.input_usd + cached * ended.cached_usd
                                     + cache_write * write_usd + output * ended.output_usd));
  charge := CASE how
    WHEN 'charged' THEN reported
    WHEN 'estimated' THEN greatest(ended.hold_micros, reported)
    WHEN 'released' THEN 0
  END;
  IF how <> 'charged' THEN
    SELECT NULL, NULL, NULL, 0 INTO input, cached, output, cache_write;
  END IF;
  INSERT INTO ledger (school_id, id, kind, link_id, day, admitted_at, ended_at, outcome, model,
                      location, input_usd, cached_usd, output_usd, usd_rate,
                      input_tokens, cached_tokens, output_tokens, hold_micros, charged_micros,
                      slot_returned, cache_write_tokens, cache_write_usd)
  VALUES (ended.school_id, ended.id, ended.kind, ended.link_id, ended.day, ended.admitted_at, now, how,
          ended.model, ended.location, ended.input_usd, ended.cached_usd, ended.output_usd,
          ended.usd_rate, input, cached, output, ended.hold_micros, charge, return_slot OR NOT question,
          cache_write, CASE WHEN cache_write > 0 THEN write_usd ELSE 0 END);
  UPDATE month_spend
  SET spent_micros = spent_micros + charge,
      estimated_micros = estimated_micros + CASE how WHEN 'estimated' THEN charge ELSE 0 END,
      held_micros = held_micros - ended.hold_micros,
      rendering_micros = rendering_micros + CASE WHEN question THEN 0 ELSE charge END,
      rendering_held_micros = rendering_held_micros - CASE WHEN question THEN 0 ELSE ended.hold_micros END,
      questions = questions - (question AND how = 'released')::integer
  WHERE school_id = ended.school_id AND month = month_of(ended.day)
  RETURNING * INTO STRICT spend;
  UPDATE day_spend
  SET spent_micros = spent_micros + charge, questions = questions - (question AND return_slot)::integer,
      rendering_micros = rendering_micros + CASE WHEN question THEN 0 ELSE charge END
  WHERE school_id = ended.school_id AND day = ended.day;
  IF question AND return_slot THEN
    UPDATE link_day SET questions = questions - 1
    WHERE school_id = ended.school_id AND link_id = ended.link_id AND day = ended.day;
  END IF;
  IF how = 'released' THEN
    RETURN charge;
  END IF;
  limit_micros := gate.monthly_micros + spend.top_up_micros;
  IF spend.spent_micros >= limit_micros * 0.8 THEN
    PERFORM raise_alert(ended.school_id, 'spend_80', spend.month, limit_micros::text, now);
  END IF;
  IF question AND spend.spent_micros + ended.hold_micros > limit_micros THEN
    PERFORM raise_alert(ended.school_id, 'spend_100', spend.month, limit_micros::text, now);
  END IF;
  IF charge > ended.hold_micros THEN
    PERFORM raise_alert(ended.school_id, 'over_hold', ended.day, ended.model, now);
  END IF;
  RETURN charge;
END $function$;

CREATE OR REPLACE FUNCTION public.erased_tables()
 RETURNS SETOF regclass
 LANGUAGE sql
 STABLE
AS $function$
  SELECT pg_class.oid::regclass FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
  WHERE relnamespace = 'public'::regnamespace AND relkind IN ('r', 'p') AND attname = 'school_id'
    AND relname NOT IN ('school', 'audit_event', 'ledger', 'hold', 'school_gate',
                        'month_spend', 'day_spend', 'link_day', 'use_month')
$function$;

CREATE OR REPLACE FUNCTION public.free_retired_name()
 RETURNS trigger
 LANGUAGE plpgsql
AS $function$
DECLARE
  retired school_class;
  stem text;
  aside text;
  tries integer := 1;
BEGIN
  SELECT * INTO retired FROM school_class
  WHERE school_id = NEW.school_id AND retired_at IS NOT NULL AND lower(name) = lower(NEW.name);
  IF FOUND THEN
    SELECT left(retired.name, 30) || to_char(retired.retired_at AT TIME ZONE zone, ' (YYYY-MM-DD')
    INTO STRICT stem FROM school WHERE school_id = NEW.school_id;
    aside := stem || ')';
    WHILE EXISTS (SELECT FROM school_class WHERE school_id = NEW.school_id AND lower(name) = lower(aside)) LOOP
      tries := tries + 1;
      aside := stem || ', ' || tries || ')';
    END LOOP;
    UPDATE school_class SET name = aside WHERE school_id = NEW.school_id AND name = retired.name;
  END IF;
  RETURN NEW;
END $function$;

CREATE OR REPLACE PROCEDURE public.hold_school_content(IN content_table regclass)
 LANGUAGE plpgsql
AS $procedure$
BEGIN
  CALL isolate_by_school(content_table);
  EXECUTE format('CREATE TRIGGER content_changed AFTER INSERT OR UPDATE OR DELETE ON %s
                    FOR EACH ROW EXECUTE FUNCTION note_content_change()', content_table);
  EXECUTE format('GRANT SELECT ON %s TO asunani_student', content_table);
END $procedure$;

CREATE OR REPLACE PROCEDURE public.isolate_by_school(IN tenant_table regclass)
 LANGUAGE plpgsql
AS $procedure$
BEGIN
  EXECUTE format('ALTER TABLE %s ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY', tenant_table);
  EXECUTE format('CREATE POLICY own_school ON %s
                    USING (school_id = current_setting(''asunani.school'', true))', tenant_table);
END $procedure$;

CREATE OR REPLACE FUNCTION public.keep_followed_answer(of_school text, of_link uuid, original uuid, new_id uuid, in_thread text, asked text, now timestamp with time zone)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
 SET lock_timeout TO '1s'
 SET plan_cache_mode TO 'force_generic_plan'
 SET enable_seqscan TO 'off'
 SET enable_bitmapscan TO 'off'
AS $function$
BEGIN
  PERFORM set_config('asunani.school', of_school, true);
  PERFORM lock_gate(of_school);
  PERFORM copy_message(of_school, of_link, original, new_id, in_thread, asked, now);
END $function$;
GRANT EXECUTE ON FUNCTION keep_followed_answer TO asunani_student;

CREATE OR REPLACE FUNCTION public.live_view(of_school text, of_link uuid, now timestamp with time zone)
 RETURNS text
 LANGUAGE plpgsql
 SET plan_cache_mode TO 'force_generic_plan'
 SET enable_seqscan TO 'off'
AS $function$
BEGIN
  PERFORM set_config('asunani.school', of_school, true);
  RETURN (SELECT class_view(of_school, of_link, now) FROM class_link
          WHERE school_id = of_school AND id = of_link
            AND revoked_at IS NULL AND tstzrange(starts_at, expires_at) @> now);
END $function$;
GRANT EXECUTE ON FUNCTION live_view TO asunani_student;

CREATE OR REPLACE FUNCTION public.lock_gate(of_school text)
 RETURNS school_gate
 LANGUAGE plpgsql
AS $function$
DECLARE
  gate school_gate;
BEGIN
  PERFORM set_config('idle_in_transaction_session_timeout', '2s', true);
  SELECT * INTO STRICT gate FROM school_gate WHERE school_id = of_school FOR NO KEY UPDATE;
  RETURN gate;
END $function$;
GRANT EXECUTE ON FUNCTION lock_gate TO asunani_staff;

CREATE OR REPLACE FUNCTION public.mark_wrong(of_school text, of_link uuid, message_id uuid)
 RETURNS boolean
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
 SET lock_timeout TO '1s'
AS $function$
DECLARE
  marked boolean;
  asked timestamptz;
BEGIN
  PERFORM set_config('asunani.school', of_school, true);
  SELECT marked_wrong INTO marked FROM message JOIN class_link link USING (school_id, class_name)
  WHERE school_id = of_school AND message.id = message_id AND link.id = of_link;
  IF marked IS DISTINCT FROM false THEN
    RETURN FOUND;
  END IF;
  PERFORM lock_gate(of_school);
  PERFORM set_config('lock_timeout', '100ms', true);
  UPDATE message SET marked_wrong = true
  WHERE school_id = of_school AND id = message_id AND NOT marked_wrong RETURNING asked_at INTO asked;
  IF FOUND THEN
    PERFORM count_use(of_school, of_link, asked, '{marked_wrong}', 1);
  END IF;
  RETURN true;
END $function$;
GRANT EXECUTE ON FUNCTION mark_wrong TO asunani_student;

CREATE OR REPLACE FUNCTION public.month_of(day date)
 RETURNS date
 LANGUAGE sql
 IMMUTABLE
RETURN (date_trunc('month'::text, (day)::timestamp without time zone))::date;
GRANT EXECUTE ON FUNCTION month_of TO asunani_staff;

CREATE OR REPLACE FUNCTION public.note_content_change()
 RETURNS trigger
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
AS $function$
DECLARE
  changed text := coalesce(NEW.school_id, OLD.school_id);
  writers_school text := current_setting('asunani.school', true);
BEGIN
  PERFORM set_config('asunani.school', changed, true);
  UPDATE school SET content_version = pg_current_xact_id()
  WHERE school_id = changed AND content_version <> pg_current_xact_id();
  IF TG_TABLE_NAME = 'helpline' THEN
    UPDATE school SET helplines_version = pg_current_xact_id() WHERE school_id = changed;
  END IF;
  PERFORM set_config('asunani.school', coalesce(writers_school, ''), true);
  RETURN NULL;
END $function$;

CREATE OR REPLACE FUNCTION public.note_language_change()
 RETURNS trigger
 LANGUAGE plpgsql
AS $function$
BEGIN
  NEW.content_version := pg_current_xact_id();
  RETURN NEW;
END $function$;

CREATE OR REPLACE FUNCTION public.note_link_flood(of_school text, of_link uuid, now timestamp with time zone)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
 SET lock_timeout TO '1ms'
AS $function$
BEGIN
  PERFORM set_config('asunani.school', of_school, true);
  INSERT INTO link_flood (school_id, link_id, day)
  SELECT school_id, id, (now AT TIME ZONE zone)::date FROM class_link JOIN school USING (school_id)
  WHERE school_id = of_school AND id = of_link
  ON CONFLICT DO NOTHING;
EXCEPTION WHEN lock_not_available THEN
  RETURN;
END $function$;
GRANT EXECUTE ON FUNCTION note_link_flood TO asunani_student;

CREATE OR REPLACE FUNCTION public.price_in_force(for_model text, at_location text, on_day date)
 RETURNS SETOF model_price
 LANGUAGE sql
 STABLE
AS $function$
  SELECT * FROM model_price
  WHERE model = for_model AND location = at_location AND valid_from <= on_day
  ORDER BY valid_from DESC LIMIT 1
$function$;
GRANT EXECUTE ON FUNCTION price_in_force TO asunani_render;
GRANT EXECUTE ON FUNCTION price_in_force TO asunani_staff;
GRANT EXECUTE ON FUNCTION price_in_force TO asunani_student;

CREATE OR REPLACE FUNCTION public.price_mark()
 RETURNS text
 LANGUAGE sql
 STABLE
AS $function$
  SELECT md5(string_agg(price::text, '' ORDER BY model, location, valid_from)) FROM model_price price
$function$;
GRANT EXECUTE ON FUNCTION price_mark TO asunani_staff;

CREATE OR REPLACE FUNCTION public.raise_alert(of_school text, of_kind text, in_period date, about text, now timestamp with time zone)
 RETURNS void
 LANGUAGE plpgsql
AS $function$
DECLARE
  asked integer := 0;
  mark text;
BEGIN
  IF of_kind = 'spend_100' THEN
    mark := price_mark();
    SELECT coalesce(max(questions), 0) INTO asked
    FROM month_spend WHERE school_id = of_school AND month = in_period;
    SELECT CASE WHEN count(*) FILTER (WHERE raised_at > now - interval '1 day') < 5
                THEN greatest(asked, max(questions)) ELSE max(questions) END INTO asked
    FROM alert WHERE (school_id, kind, period, subject) = (of_school, of_kind, in_period, about);
  END IF;
  INSERT INTO alert (school_id, kind, period, subject, raised_at, questions, prices)
  SELECT school_id, of_kind, in_period, about, now, asked, mark FROM school
  WHERE school_id = of_school AND closed_at IS NULL
    AND NOT EXISTS (SELECT FROM alert WHERE (school_id, kind, period, subject, questions)
                      = (of_school, of_kind, in_period, about, asked) AND prices IS NOT DISTINCT FROM mark)
  ON CONFLICT ON CONSTRAINT alert_pkey DO UPDATE SET prices = excluded.prices;
END $function$;

CREATE OR REPLACE FUNCTION public.record_help_call(of_school text, of_link uuid, about text, now timestamp with time zone)
 RETURNS boolean
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
 SET lock_timeout TO '100ms'
AS $function$
DECLARE
  of_class text;
BEGIN
  PERFORM set_config('asunani.school', of_school, true);
  SELECT class_name INTO of_class FROM class_link
  WHERE school_id = of_school AND id = of_link AND expires_at > now
    AND (revoked_at IS NULL OR revoked_at > now);
  IF NOT FOUND THEN
    RETURN false;
  END IF;
  PERFORM pg_advisory_xact_lock(hashtextextended(of_school || '/' || of_class || '/' || about, 0));
  UPDATE help_call SET times = times + 1, last_at = greatest(last_at, now)
  WHERE school_id = of_school AND id = (
    SELECT id FROM help_call
    WHERE school_id = of_school AND class_name = of_class AND category = about
      AND first_at > now - interval '1 hour' AND seen_at IS NULL
    ORDER BY first_at DESC LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED);
  IF NOT FOUND THEN
    INSERT INTO help_call (school_id, class_name, category, first_at, last_at)
    VALUES (of_school, of_class, about, now, now);
  END IF;
  RETURN true;
END $function$;
GRANT EXECUTE ON FUNCTION record_help_call TO asunani_student;

CREATE OR REPLACE FUNCTION public.refuse_change()
 RETURNS trigger
 LANGUAGE plpgsql
AS $function$
BEGIN
  RAISE EXCEPTION '% is append-only', TG_TABLE_NAME;
END $function$;

CREATE OR REPLACE FUNCTION public.return_rates(of_school text, of_link uuid, device text, asked timestamp with time zone)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
 SET lock_timeout TO '1s'
 SET plan_cache_mode TO 'force_generic_plan'
 SET enable_seqscan TO 'off'
 SET enable_bitmapscan TO 'off'
AS $function$
BEGIN
  PERFORM set_config('asunani.school', of_school, true);
  PERFORM lock_gate(of_school);
  UPDATE minute_rate SET questions = questions - 1
  WHERE school_id = of_school AND minute = date_trunc('minute', asked, 'UTC')
    AND asker IN (device, of_link::text) AND questions > 0;
END $function$;
GRANT EXECUTE ON FUNCTION return_rates TO asunani_student;

CREATE OR REPLACE FUNCTION public.school_obstacles(schools text[], now timestamp with time zone, for_model text, at_location text, in_currency text, rate numeric, max_input integer, max_output integer)
 RETURNS TABLE(of_school text, obstacles text[])
 LANGUAGE plpgsql
AS $function$
DECLARE
  callers_school text := current_setting('asunani.school', true);
  today date;
BEGIN
  FOR of_school, today IN
    SELECT school_id, (now AT TIME ZONE zone)::date FROM school WHERE school_id = ANY (schools)
  LOOP
    PERFORM set_config('asunani.school', of_school, true);
    SELECT array_remove(ARRAY[
      CASE WHEN school.closed_at IS NOT NULL THEN 'closed' END,
      CASE WHEN links.live = 0 THEN 'no_link' END,
      CASE WHEN for_model IS NULL THEN 'no_model_deployed' END,
      CASE WHEN NOT school.uses_model THEN 'no_model' END,
      CASE WHEN price.hold IS NULL THEN 'no_price' END,
      CASE WHEN deployment.currency IS DISTINCT FROM in_currency THEN 'other_currency' END,
      CASE WHEN deployment.paused THEN 'all_paused' END,
      CASE WHEN gate.paused THEN 'paused' END,
      CASE WHEN gate.device_per_minute = 0 THEN 'zero_device_per_minute' END,
      CASE WHEN gate.link_per_minute = 0 THEN 'zero_link_per_minute' END,
      CASE WHEN gate.link_per_day = 0 THEN 'zero_link_per_day'
           WHEN links.fewest_today >= gate.link_per_day THEN 'links_used_up' END,
      CASE WHEN gate.daily_questions = 0 THEN 'zero_daily_questions'
           WHEN daily.questions >= gate.daily_questions THEN 'day_used_up' END,
      CASE WHEN money.limit_micros = 0 THEN 'zero_monthly'
           WHEN money.spent + price.hold > money.limit_micros THEN 'money_used_up'
           WHEN money.spent + money.held + price.hold > money.limit_micros THEN 'money_held' END
      ], NULL)
    INTO STRICT obstacles
    FROM school CROSS JOIN deployment
    JOIN school_gate gate ON gate.school_id = of_school
    LEFT JOIN day_spend daily ON daily.school_id = of_school AND daily.day = today
    LEFT JOIN month_spend spend ON spend.school_id = of_school AND spend.month = month_of(today)
    LEFT JOIN (SELECT worst_case_cost(in_force, rate, max_input, max_output) AS hold
               FROM price_in_force(for_model, at_location, today) in_force) price ON true
    CROSS JOIN LATERAL (SELECT gate.monthly_micros + coalesce(spend.top_up_micros, 0) AS limit_micros,
                               coalesce(spend.spent_micros, 0) AS spent,
                               coalesce(spend.held_micros, 0) AS held) money
    CROSS JOIN (SELECT count(*) AS live,
                       min(coalesce((SELECT questions FROM link_day WHERE school_id = of_school
                                       AND link_id = link.id AND day = today), 0)) AS fewest_today
                FROM class_link link
                WHERE link.school_id = of_school AND NOT preview
                  AND revoked_at IS NULL AND tstzrange(starts_at, expires_at) @> now) links
    WHERE school.school_id = of_school;
    RETURN NEXT;
  END LOOP;
  PERFORM set_config('asunani.school', coalesce(callers_school, ''), true);
END $function$;
GRANT EXECUTE ON FUNCTION school_obstacles TO asunani_staff;

CREATE OR REPLACE FUNCTION public.school_readiness(schools text[], now timestamp with time zone)
 RETURNS TABLE(of_school text, classes bigint, unlinked bigint, has_notices boolean)
 LANGUAGE plpgsql
AS $function$
DECLARE
  callers_school text := current_setting('asunani.school', true);
  today date;
BEGIN
  FOR of_school, today IN
    SELECT school_id, (now AT TIME ZONE zone)::date FROM school WHERE school_id = ANY (schools)
  LOOP
    PERFORM set_config('asunani.school', of_school, true);
    SELECT count(*), count(*) FILTER (WHERE name NOT IN (
             SELECT class_name FROM class_link
             WHERE school_id = of_school AND NOT preview AND revoked_at IS NULL AND expires_at > now))
    INTO classes, unlinked FROM school_class WHERE school_id = of_school AND retired_at IS NULL;
    has_notices := EXISTS (
      SELECT FROM notice
      WHERE school_id = of_school AND withdrawn_at IS NULL AND coalesce(shown_until >= today, true)
        AND coalesce(school_year + interval '1 year' > today, true));
    RETURN NEXT;
  END LOOP;
  PERFORM set_config('asunani.school', coalesce(callers_school, ''), true);
END $function$;
GRANT EXECUTE ON FUNCTION school_readiness TO asunani_staff;

CREATE OR REPLACE FUNCTION public.school_texts(of_school text)
 RETURNS TABLE(text_hash text)
 LANGUAGE sql
 STABLE
AS $function$
  SELECT text_hash(title, body) FROM notice WHERE school_id = of_school
  UNION ALL SELECT text_hash(title, body) FROM timetable_texts(of_school)
  UNION ALL SELECT text_hash(reason, '') FROM closure WHERE school_id = of_school OR school_id IS NULL
$function$;
GRANT EXECUTE ON FUNCTION school_texts TO asunani_staff;

CREATE OR REPLACE FUNCTION public.set_limits(limits jsonb, now timestamp with time zone)
 RETURNS void
 LANGUAGE plpgsql
AS $function$
DECLARE
  wanted school_gate[] := ARRAY(SELECT row FROM jsonb_populate_recordset(NULL::school_gate, limits) row);
  schools text[] := ARRAY(SELECT school_id FROM unnest(wanted));
BEGIN
  PERFORM set_config('asunani.setting_limits', 'on', true);
  PERFORM set_config('idle_in_transaction_session_timeout', '2s', true);
  IF cardinality(schools) > 1 THEN
    PERFORM set_config('lock_timeout', '200ms', true);
  END IF;
  PERFORM FROM school_gate WHERE school_id = ANY (schools) ORDER BY school_id FOR NO KEY UPDATE;
  UPDATE school_gate gate
  SET monthly_micros = new.monthly_micros, daily_questions = new.daily_questions,
      link_per_day = new.link_per_day, link_per_minute = new.link_per_minute,
      device_per_minute = new.device_per_minute,
      rendering_percent = new.rendering_percent
  FROM unnest(wanted) new WHERE gate.school_id = new.school_id;
  INSERT INTO month_spend (school_id, month, monthly_micros)
  SELECT school_id, month_of((now AT TIME ZONE zone)::date), monthly_micros
  FROM unnest(wanted) JOIN school USING (school_id)
  ON CONFLICT (school_id, month) DO UPDATE SET monthly_micros = excluded.monthly_micros;
  PERFORM set_config('asunani.setting_limits', '', true);
END $function$;
GRANT EXECUTE ON FUNCTION set_limits TO asunani_staff;

CREATE OR REPLACE FUNCTION public.settle_hold(of_school text, hold_id uuid, how text, input bigint, cached bigint, output bigint, now timestamp with time zone, return_slot boolean, answered boolean, not_in_notices boolean, cache_write bigint DEFAULT 0)
 RETURNS bigint
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
 SET lock_timeout TO '1s'
 SET plan_cache_mode TO 'force_generic_plan'
 SET enable_seqscan TO 'off'
 SET enable_bitmapscan TO 'off'
AS $function$
DECLARE
  gate school_gate;
BEGIN
  PERFORM set_config('asunani.school', of_school, true);
  IF current_setting('transaction_timeout', true) IS NOT NULL THEN
    PERFORM set_config('transaction_timeout', '4s', true);
  END IF;
  gate := lock_gate(of_school);
  PERFORM count_use(of_school, link_id, admitted_at,
                    ARRAY['answered', CASE WHEN not_in_notices THEN 'not_in_notices' END], 1)
  FROM hold WHERE school_id = of_school AND id = hold_id AND answered;
  RETURN end_hold(gate, hold_id, how, input, cached, output, now, return_slot, cache_write);
END $function$;
GRANT EXECUTE ON FUNCTION settle_hold TO asunani_student;

CREATE OR REPLACE FUNCTION public.settle_rendering(of_school text, of_text text, of_part text, of_hold uuid, how text, input bigint, cached bigint, output bigint, now timestamp with time zone, the_try text, written jsonb, cache_write bigint DEFAULT 0)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
 SET lock_timeout TO '2s'
AS $function$
DECLARE
  gate school_gate;
  trier text;
BEGIN
  PERFORM set_config('asunani.school', of_school, true);
  gate := lock_gate(of_school);
  PERFORM end_hold(gate, id, how, input, cached, output, now, true, cache_write)
  FROM hold WHERE school_id = of_school AND id = of_hold AND kind = 'rendering';
  SELECT tried_by INTO trier FROM rendering_try
  WHERE school_id = of_school AND text_hash = of_text AND hold_id = of_hold LIMIT 1;
  IF NOT FOUND THEN
    RETURN;
  END IF;
  UPDATE rendering_try
  SET hold_id = NULL,
      tries = tries - (the_try = 'returned'
                       OR written @> jsonb_build_array(jsonb_build_object('kind', kind)))::integer,
      not_before = CASE
        WHEN the_try = 'used_by_failure'
          THEN now + CASE tries WHEN 1 THEN interval '15 minutes' ELSE interval '1 day' END
        WHEN how = 'released' THEN now
      END
  WHERE school_id = of_school AND text_hash = of_text AND hold_id = of_hold;
  INSERT INTO rendering_part
  SELECT of_school, of_text, of_part, kind, title, body
  FROM jsonb_to_recordset(written) AS part (kind text, title text, body text)
  ON CONFLICT DO NOTHING;
  IF the_try = 'used_by_failure' AND how = 'estimated' THEN
    INSERT INTO rendering_outage AS outage VALUES (trier, 1, NULL)
    ON CONFLICT (tried_by) DO UPDATE
    SET calls = outage.calls + 1,
        not_before = now + least(5 * 2 ^ least(outage.calls, 4), 60) * interval '1 minute';
  ELSIF the_try <> 'used_by_failure' AND how <> 'released' THEN
    DELETE FROM rendering_outage WHERE tried_by = trier;
  END IF;
END $function$;
GRANT EXECUTE ON FUNCTION settle_rendering TO asunani_render;

CREATE OR REPLACE FUNCTION public.share_answer(of_school text, hold_id uuid, seen text, for_key text, titles text[], now timestamp with time zone)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
 SET lock_timeout TO '1s'
 SET plan_cache_mode TO 'force_generic_plan'
 SET enable_seqscan TO 'off'
 SET enable_bitmapscan TO 'off'
AS $function$
BEGIN
  PERFORM set_config('asunani.school', of_school, true);
  INSERT INTO shared_answer AS earlier
  SELECT of_school, seen, for_key, hold_id, titles, ledger.admitted_at + interval '30 minutes'
  FROM (SELECT * FROM ledger WHERE school_id = of_school AND id >= hold_id ORDER BY id LIMIT 1) ledger,
       message, class_link link
  WHERE ledger.id = hold_id AND ledger.outcome <> 'released'
    AND message.school_id = of_school AND message.id = hold_id AND NOT message.marked_wrong
    AND link.school_id = of_school AND link.id = ledger.link_id
    AND link.class_name = message.class_name AND class_view(of_school, link.id, now) = seen
  ON CONFLICT (school_id, class_view, question_key) DO UPDATE
  SET message_id = hold_id, source_titles = titles, expires_at = excluded.expires_at
  WHERE earlier.expires_at <= now;
END $function$;
GRANT EXECUTE ON FUNCTION share_answer TO asunani_student;

CREATE OR REPLACE PROCEDURE public.show_across_schools(IN tenant_table regclass)
 LANGUAGE plpgsql
AS $procedure$
BEGIN
  EXECUTE format('CREATE POLICY across_schools ON %s FOR SELECT TO asunani_staff
                    USING (current_setting(''asunani.across_schools'', true) = ''on'')', tenant_table);
END $procedure$;

CREATE OR REPLACE FUNCTION public.stays_open(of_school text)
 RETURNS boolean
 LANGUAGE plpgsql
AS $function$
BEGIN
  PERFORM pg_advisory_xact_lock_shared(hashtextextended('open ' || of_school, 0));
  RETURN EXISTS (SELECT FROM school WHERE school_id = of_school AND closed_at IS NULL);
END $function$;
GRANT EXECUTE ON FUNCTION stays_open TO asunani_staff;

CREATE OR REPLACE FUNCTION public.stop_sharing()
 RETURNS trigger
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
AS $function$
DECLARE
  writers_school text := current_setting('asunani.school', true);
BEGIN
  PERFORM set_config('asunani.school', NEW.school_id, true);
  DELETE FROM shared_answer
  WHERE school_id = NEW.school_id AND message_id = coalesce(NEW.copy_of, NEW.id);
  PERFORM set_config('asunani.school', coalesce(writers_school, ''), true);
  RETURN NULL;
END $function$;

CREATE OR REPLACE FUNCTION public.store_renderings(of_school text, of_notice text, of_text text, finished jsonb, now timestamp with time zone)
 RETURNS integer
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
 SET lock_timeout TO '2s'
AS $function$
DECLARE
  local_zone text;
  stored integer;
BEGIN
  PERFORM set_config('asunani.school', of_school, true);
  SELECT zone INTO local_zone FROM school
  WHERE school_id = of_school AND closed_at IS NULL FOR NO KEY UPDATE;
  IF NOT FOUND THEN
    RETURN 0;
  END IF;
  INSERT INTO rendering (school_id, text_hash, kind, title, body, faithful, check_version, made_at)
  SELECT of_school, of_text, kind, title, body, faithful, coalesce(version, 1), now
  FROM jsonb_to_recordset(finished) AS made (kind text, title text, body text, faithful boolean, version integer)
  WHERE EXISTS (SELECT FROM texts_to_render(of_school, local_zone, (now AT TIME ZONE local_zone)::date) live
                WHERE live.notice_key = of_notice AND text_hash(live.title, live.body) = of_text)
  ON CONFLICT DO NOTHING;
  GET DIAGNOSTICS stored = ROW_COUNT;
  DELETE FROM rendering_part WHERE school_id = of_school AND text_hash = of_text
    AND kind IN (SELECT kind FROM jsonb_to_recordset(finished) AS made (kind text));
  RETURN stored;
END $function$;
GRANT EXECUTE ON FUNCTION store_renderings TO asunani_render;

CREATE OR REPLACE FUNCTION public.text_hash(title text, body text)
 RETURNS text
 LANGUAGE sql
 IMMUTABLE
RETURN encode(sha256(convert_to(((((length(title))::text || ':'::text) || title) || body), 'UTF8'::name)), 'hex'::text);
GRANT EXECUTE ON FUNCTION text_hash TO asunani_render;
GRANT EXECUTE ON FUNCTION text_hash TO asunani_staff;

CREATE OR REPLACE FUNCTION public.texts_to_render(of_school text, local_zone text, today date)
 RETURNS TABLE(notice_key text, title text, body text, needed date, written timestamp with time zone)
 LANGUAGE sql
 STABLE
AS $function$
  SELECT key, title, body,
         greatest(today, (shown_from AT TIME ZONE local_zone)::date,
                  CASE WHEN NOT pinned THEN coalesce(least(first_day, due), today + 7) END),
         updated_at
  FROM notice WHERE school_id = of_school AND withdrawn_at IS NULL
    AND coalesce(least(shown_until, greatest(last_day, due)) >= today, true)
    AND coalesce(school_year + interval '1 year' > today, true)
  UNION ALL
  SELECT '', title, body, coalesce(day, today + (weekday - extract(isodow FROM today)::integer + 7) % 7), NULL
  FROM timetable_texts(of_school)
  WHERE day BETWEEN today AND today + 35 OR school_year + interval '1 year' > today
  UNION ALL
  SELECT '', reason, '', greatest(today, first_day - 7), NULL
  FROM closure WHERE (school_id = of_school OR school_id IS NULL) AND last_day >= today
$function$;
GRANT EXECUTE ON FUNCTION texts_to_render TO asunani_render;
GRANT EXECUTE ON FUNCTION texts_to_render TO asunani_staff;

CREATE OR REPLACE FUNCTION public.timetable_texts(of_school text)
 RETURNS TABLE(title text, body text, weekday integer, school_year date, day date)
 LANGUAGE sql
 STABLE
AS $function$
  SELECT title, body, weekday, school_year, day
  FROM (SELECT lessons, bring, due, notes, weekday::integer, school_year, NULL::date AS day
        FROM timetable_day WHERE school_id = of_school
        UNION ALL
        SELECT lessons, bring, due, notes, NULL, NULL, day
        FROM timetable_change WHERE school_id = of_school) plan,
       LATERAL (VALUES (lessons, bring), (due, notes)) texts (title, body)
  WHERE title || body ~ '\S'
$function$;
GRANT EXECUTE ON FUNCTION timetable_texts TO asunani_render;
GRANT EXECUTE ON FUNCTION timetable_texts TO asunani_staff;

CREATE OR REPLACE FUNCTION public.unseen_calls(schools text[])
 RETURNS TABLE(school text, calls integer, latest_at timestamp with time zone, unmailed_since timestamp with time zone, staff integer, staff_refused integer)
 LANGUAGE plpgsql
AS $function$
DECLARE
  entered text := coalesce(current_setting('asunani.school', true), '');
  each_school text;
BEGIN
  FOREACH each_school IN ARRAY schools LOOP
    PERFORM set_config('asunani.school', each_school, true);
    RETURN QUERY
    WITH holder AS (
      SELECT told, refused_at FROM staff_member LEFT JOIN mailbox USING (school_id, role, email)
      WHERE school_id = each_school AND role = 'safeguarding')
    SELECT each_school, count(*)::integer, max(last_at),
           min(first_at) FILTER (WHERE NOT EXISTS (SELECT FROM holder WHERE id::text = ANY (told))),
           (SELECT count(*)::integer FROM holder), (SELECT count(refused_at)::integer FROM holder)
    FROM help_call WHERE school_id = each_school AND seen_at IS NULL HAVING count(*) > 0;
  END LOOP;
  PERFORM set_config('asunani.school', entered, true);
END $function$;
GRANT EXECUTE ON FUNCTION unseen_calls TO asunani_staff;

CREATE OR REPLACE FUNCTION public.unsettled_streams(of_school text, views text[], holds uuid[])
 RETURNS text[]
 LANGUAGE plpgsql
 STRICT SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
 SET plan_cache_mode TO 'force_generic_plan'
 SET enable_seqscan TO 'off'
 SET enable_bitmapscan TO 'off'
AS $function$
BEGIN
  PERFORM set_config('asunani.school', of_school, true);
  RETURN ARRAY(SELECT seen FROM unnest(views, holds) stream (seen, hold_id)
               WHERE EXISTS (SELECT FROM hold WHERE school_id = of_school AND id = hold_id));
END $function$;
GRANT EXECUTE ON FUNCTION unsettled_streams TO asunani_student;

CREATE OR REPLACE FUNCTION public.worst_case_cost(price model_price, rate numeric, max_input integer, max_output integer)
 RETURNS numeric
 LANGUAGE sql
 IMMUTABLE
AS $function$
  SELECT ceil(rate * (max_input * greatest(price.input_usd, price.cached_usd)
                      + max_output * price.output_usd))
$function$;
GRANT EXECUTE ON FUNCTION worst_case_cost TO asunani_staff;
