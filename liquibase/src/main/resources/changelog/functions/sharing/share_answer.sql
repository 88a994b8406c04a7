--liquibase formatted sql

--changeset asunani:share_answer runOnChange:true splitStatements:false
-- Offers an answer to its class for 30 minutes from its question. It must be the message of a settled
-- hold of that class, and the class must still see what it saw then. The caller has just settled, and
-- so holds the gate.
CREATE OR REPLACE FUNCTION share_answer(of_school text, hold_id uuid, seen text, for_key text, titles text[],
                                        now timestamptz) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = public, pg_temp SET lock_timeout = '1s'
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off AS $$
BEGIN
  PERFORM set_config('asunani.school', of_school, true);
  INSERT INTO shared_answer AS earlier
  SELECT of_school, seen, for_key, hold_id, titles, ledger.admitted_at + interval '30 minutes'
  -- Ordered, or a plan made while the ledger was small would read the school's whole ledger_by_day.
  FROM (SELECT * FROM ledger WHERE school_id = of_school AND id >= hold_id ORDER BY id LIMIT 1) ledger,
       message, class_link link
  WHERE ledger.id = hold_id AND ledger.outcome <> 'released'
    AND message.school_id = of_school AND message.id = hold_id AND NOT message.marked_wrong
    AND link.school_id = of_school AND link.id = ledger.link_id
    AND link.class_name = message.class_name AND class_view(of_school, link.id, now) = seen
  ON CONFLICT (school_id, class_view, question_key) DO UPDATE
  SET message_id = hold_id, source_titles = titles, expires_at = excluded.expires_at
  WHERE earlier.expires_at <= now;
END $$;
GRANT EXECUTE ON FUNCTION share_answer TO asunani_student;
