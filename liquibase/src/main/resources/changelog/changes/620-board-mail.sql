--liquibase formatted sql

--changeset asunani:board-mailboxes
-- A mailbox with no school holds what its owner has been told of the board's own news.
ALTER TABLE mailbox DROP CONSTRAINT mailbox_pkey;
ALTER TABLE mailbox ALTER school_id DROP NOT NULL,
  ADD UNIQUE NULLS NOT DISTINCT (school_id, role, email),
  ADD CHECK (school_id IS NOT NULL OR role IN ('admin', 'finance'));
CREATE INDEX mailbox_by_owner ON mailbox (coalesce(school_id, ''), role);
CREATE POLICY of_the_board ON mailbox TO asunani_staff USING (school_id IS NULL);

-- That news went with the schools' until now. The next sweep forgets the keys that are not the board's.
CREATE POLICY migrating ON mailbox TO CURRENT_USER USING (true);
INSERT INTO mailbox (role, email, told)
SELECT role, email, array_agg(DISTINCT key) FROM mailbox, unnest(told) key
WHERE role IN ('admin', 'finance') GROUP BY role, email;
DROP POLICY migrating ON mailbox;
