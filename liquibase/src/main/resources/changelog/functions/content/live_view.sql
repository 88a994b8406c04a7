--liquibase formatted sql

--changeset asunani:live_view runOnChange:true splitStatements:false
-- A link's class_view, or NULL if the link is not live. It sets the school itself, so that one
-- statement can ask about the open pages of many schools.
CREATE OR REPLACE FUNCTION live_view(of_school text, of_link uuid, now timestamptz) RETURNS text
LANGUAGE plpgsql SET plan_cache_mode = force_generic_plan SET enable_seqscan = off AS $$
BEGIN
  PERFORM set_config('asunani.school', of_school, true);
  RETURN (SELECT class_view(of_school, of_link, now) FROM class_link
          WHERE school_id = of_school AND id = of_link
            AND revoked_at IS NULL AND tstzrange(starts_at, expires_at) @> now);
END $$;
GRANT EXECUTE ON FUNCTION live_view TO asunani_student;
