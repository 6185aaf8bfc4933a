-- Files in a folder's state that hold the bodies of a large input, to which its entries point. PostgreSQL has none.
-- used is how many of the bytes entries still point to. No entry with an id up to after_entry does.
CREATE TABLE body_file (
  id          ${number} PRIMARY KEY,
  pipeline    BIGINT NOT NULL,
  bytes       BIGINT NOT NULL,
  used        BIGINT NOT NULL,
  after_entry BIGINT NOT NULL
);
