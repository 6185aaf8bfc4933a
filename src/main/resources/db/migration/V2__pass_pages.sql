-- The units that a pass over everything has yet to build, in key order. A row for each would cost more than its build.
-- units holds their keys in UTF-8, with a zero byte between two.
CREATE TABLE pass_page (
  id        ${number} PRIMARY KEY,
  pipeline  BIGINT NOT NULL,
  due       BIGINT NOT NULL,
  waiver    INTEGER NOT NULL,
  size      INTEGER NOT NULL,
  last_unit ${key} NOT NULL,
  units     ${bytes} NOT NULL
);
CREATE INDEX pass_page_next ON pass_page (pipeline, id, size, last_unit);
