--liquibase formatted sql

--changeset asunani:class_view runOnChange:true splitStatements:false
-- A hash that changes whenever anything changes that a link's class may see. It keys shared answers
-- and the page's ETags. Who may see a notice is decided in Java, by Visibility.
--
-- A row's xmin changes whenever the row is written: the school's with its content and its year, and
-- the class's with its name, its year group and its retirement. A link with no year has the one in
-- force, which follows from the school's row and its date.
CREATE OR REPLACE FUNCTION class_view(of_school text, of_link uuid, now timestamptz) RETURNS text
LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN (
    SELECT encode(sha256(convert_to(ROW(
      school.xmin, class.xmin, class.name, link.school_year, today,
      (SELECT max(shown_from) FROM notice WHERE school_id = of_school AND shown_from <= now),
      -- Students are told of days up to two months back.
      ARRAY(SELECT day FROM open_day WHERE school_id = of_school AND day > today - 70 ORDER BY 1),
      ARRAY(SELECT id || xmin::text FROM closure WHERE school_id = of_school AND last_day > today - 70
            UNION ALL
            SELECT id || xmin::text FROM closure WHERE school_id IS NULL AND last_day > today - 70
            ORDER BY 1))::text, 'UTF8')), 'hex')
    FROM school, CAST(now AT TIME ZONE zone AS date) today, class_link link, school_class class
    WHERE school.school_id = of_school AND link.school_id = of_school AND link.id = of_link
      AND class.school_id = of_school AND class.name = link.class_name);
END $$;
GRANT EXECUTE ON FUNCTION class_view TO asunani_student;
