--liquibase formatted sql

--changeset asunani:price_in_force runOnChange:true splitStatements:false
-- A model's price on a day: one row, or none if it has no price yet. This and worst_case_cost are
-- plain SQL with no settings, so that PostgreSQL inlines them and admission pays for no call.
CREATE OR REPLACE FUNCTION price_in_force(for_model text, at_location text, on_day date)
RETURNS SETOF model_price LANGUAGE sql STABLE AS $$
  SELECT * FROM model_price
  WHERE model = for_model AND location = at_location AND valid_from <= on_day
  ORDER BY valid_from DESC LIMIT 1
$$;
GRANT EXECUTE ON FUNCTION price_in_force TO asunani_student, asunani_staff, asunani_render;
