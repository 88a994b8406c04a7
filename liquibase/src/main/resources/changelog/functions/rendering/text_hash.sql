--liquibase formatted sql

--changeset asunani:text_hash runOnChange:true splitStatements:false
-- Names one exact text, as Original.hash does in Java. The length keeps the title apart from the body.
CREATE OR REPLACE FUNCTION text_hash(title text, body text) RETURNS text LANGUAGE sql IMMUTABLE
RETURN encode(sha256(convert_to(length(title)::text || ':' || title || body, 'UTF8')), 'hex');
GRANT EXECUTE ON FUNCTION text_hash TO asunani_staff, asunani_render;
