-- A witness that the product cannot see: every change to a school's money, written in the
-- transaction that made it. Under the school's lock, the order of `position` is that of the commits.
CREATE SCHEMA witness;
CREATE TABLE witness.journal (
  position bigserial PRIMARY KEY,
  at timestamptz NOT NULL DEFAULT clock_timestamp(),
  school_id text NOT NULL,
  kind text NOT NULL,
  hold_id uuid,
  micros bigint NOT NULL
);

CREATE FUNCTION witness.record() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER AS $$
BEGIN
  CASE TG_TABLE_NAME
    WHEN 'school_gate' THEN
      INSERT INTO witness.journal (school_id, kind, micros)
      VALUES (NEW.school_id, 'LIMIT', NEW.monthly_micros);
    WHEN 'hold' THEN
      INSERT INTO witness.journal (school_id, kind, hold_id, micros)
      VALUES (NEW.school_id, 'HELD', NEW.id, NEW.hold_micros);
    WHEN 'ledger' THEN
      INSERT INTO witness.journal (school_id, kind, hold_id, micros)
      VALUES (NEW.school_id, 'ENDED', NEW.id, NEW.charged_micros);
  END CASE;
  RETURN NULL;
END $$;

CREATE TRIGGER witness AFTER INSERT OR UPDATE OF monthly_micros ON school_gate
  FOR EACH ROW EXECUTE FUNCTION witness.record();
CREATE TRIGGER witness AFTER INSERT ON hold FOR EACH ROW EXECUTE FUNCTION witness.record();
CREATE TRIGGER witness AFTER INSERT ON ledger FOR EACH ROW EXECUTE FUNCTION witness.record();
