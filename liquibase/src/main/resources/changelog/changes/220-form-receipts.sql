--liquibase formatted sql

--changeset asunani:form-receipts
-- One row for each console form that made a write, so that sending it again makes no second one.
CREATE TABLE form_receipt (
  -- A hash of the sender, the form's token and all that was sent.
  id text PRIMARY KEY,
  at timestamptz NOT NULL,
  -- What the sender was told, encrypted under the form's token, which is not stored.
  outcome text
);
CREATE INDEX form_receipt_by_age ON form_receipt (at);
ALTER TABLE form_receipt ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY directory ON form_receipt TO asunani_staff USING (true);
GRANT SELECT, INSERT, UPDATE (outcome), DELETE ON form_receipt TO asunani_staff;
