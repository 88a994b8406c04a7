--liquibase formatted sql

--changeset asunani:worst_case_cost runOnChange:true splitStatements:false
-- The most that one call can cost, in micros, which is the amount of its hold. Dollars per million
-- tokens are also millionths of a dollar per token. NULL if there is no price.
CREATE OR REPLACE FUNCTION worst_case_cost(price model_price, rate numeric,
                                           max_input integer, max_output integer)
RETURNS numeric LANGUAGE sql IMMUTABLE AS $$
  SELECT ceil(rate * (max_input * greatest(price.input_usd, price.cached_usd)
                      + max_output * price.output_usd))
$$;
GRANT EXECUTE ON FUNCTION worst_case_cost TO asunani_staff;
