-- One schema for SQLite and PostgreSQL. The placeholders are the few words that they spell differently.
-- Times are milliseconds since 1970. Text that is a key sorts by its UTF-8 bytes.

CREATE TABLE counter (
  name ${key} PRIMARY KEY,
  last BIGINT NOT NULL
) ${clustered};

CREATE TABLE pipeline (
  id          ${number} PRIMARY KEY,
  name        ${key} NOT NULL UNIQUE,
  lease_owner TEXT,
  lease_epoch BIGINT NOT NULL DEFAULT 0,
  lease_until BIGINT NOT NULL DEFAULT 0
);

-- Small facts about a pipeline: flags, cursors and fingerprints.
CREATE TABLE fact (
  pipeline BIGINT NOT NULL,
  name     ${key} NOT NULL,
  value    TEXT NOT NULL,
  PRIMARY KEY (pipeline, name)
) ${clustered};

-- The latest content seen under each file name.
CREATE TABLE input (
  pipeline BIGINT NOT NULL,
  location ${key} NOT NULL,
  name     ${key} NOT NULL,
  outcome  TEXT NOT NULL,
  version  TEXT NOT NULL,
  digest   TEXT NOT NULL,
  modified BIGINT NOT NULL,
  taken    BIGINT NOT NULL,
  gone     BIGINT,
  PRIMARY KEY (pipeline, location, name)
) ${clustered};
CREATE INDEX input_taken ON input (pipeline, location, taken);

-- as_of is when the full export that last replaced the container started.
CREATE TABLE container (
  id       ${number} PRIMARY KEY,
  pipeline BIGINT NOT NULL,
  name     ${key} NOT NULL,
  as_of    BIGINT,
  input    TEXT,
  UNIQUE (pipeline, name)
);

CREATE TABLE location_container (
  pipeline  BIGINT NOT NULL,
  location  ${key} NOT NULL,
  container BIGINT NOT NULL,
  PRIMARY KEY (pipeline, location, container)
) ${clustered};

-- The mirror. An entry is current while born <= the pipeline's generation < died.
CREATE TABLE entry (
  id        ${number} PRIMARY KEY,
  pipeline  BIGINT NOT NULL,
  kind      ${key} NOT NULL,
  name      ${key} NOT NULL,
  part      ${key} NOT NULL,
  container BIGINT NOT NULL,
  born      BIGINT NOT NULL,
  died      BIGINT,
  hash      BIGINT NOT NULL,
  input     TEXT NOT NULL,
  body      ${bytes} NOT NULL
);
CREATE INDEX entry_address ON entry (pipeline, kind, name, part, born, container, hash);
CREATE INDEX entry_died ON entry (pipeline, died) WHERE died IS NOT NULL;

CREATE TABLE link (
  pipeline BIGINT NOT NULL,
  kind     ${key} NOT NULL,
  target   ${key} NOT NULL,
  entry    BIGINT NOT NULL,
  PRIMARY KEY (pipeline, kind, target, entry)
) ${clustered};
CREATE INDEX link_entry ON link (entry);

-- Which units looked a key up, so that a changed row of a side file finds them.
CREATE TABLE reader (
  pipeline BIGINT NOT NULL,
  kind     ${key} NOT NULL,
  name     ${key} NOT NULL,
  unit     ${key} NOT NULL,
  PRIMARY KEY (pipeline, kind, name, unit)
) ${clustered};

-- Entries that a full export lacked and that are not removed yet.
CREATE TABLE removal (
  pipeline   BIGINT NOT NULL,
  container  BIGINT NOT NULL,
  generation BIGINT NOT NULL,
  entry      BIGINT NOT NULL,
  PRIMARY KEY (pipeline, container, generation, entry)
) ${clustered};
CREATE INDEX removal_entry ON removal (entry);

CREATE TABLE queue (
  pipeline BIGINT NOT NULL,
  unit     ${key} NOT NULL,
  lane     INTEGER NOT NULL,
  due      BIGINT NOT NULL,
  stamp    BIGINT NOT NULL,
  waiver   INTEGER NOT NULL,
  PRIMARY KEY (pipeline, unit)
) ${clustered};
CREATE INDEX queue_next ON queue (pipeline, lane, due, unit, stamp, waiver);

-- An index in one application at one address. task is the last one accepted and not yet seen published.
-- unpublished is when the oldest change that waits for such a task was marked.
-- shadow_of is the live target that a reindex builds this one to replace.
CREATE TABLE target (
  id          ${number} PRIMARY KEY,
  pipeline    BIGINT NOT NULL,
  application ${key} NOT NULL,
  name        ${key} NOT NULL,
  records     BIGINT NOT NULL DEFAULT 0,
  task        BIGINT,
  shadow_of   BIGINT,
  unpublished BIGINT,
  UNIQUE (pipeline, application, name)
);
CREATE INDEX target_name ON target (application, name);

-- What each bit of ledger.traits stands for.
CREATE TABLE trait (
  target BIGINT NOT NULL,
  number INTEGER NOT NULL,
  name   TEXT NOT NULL,
  PRIMARY KEY (target, number)
) ${clustered};

-- How many records a target had when its pipeline was at rest.
CREATE TABLE target_size (
  target  BIGINT NOT NULL,
  at      BIGINT NOT NULL,
  records BIGINT NOT NULL,
  PRIMARY KEY (target, at)
) ${clustered};

-- A null hash means that Algolia may hold anything under this objectID.
CREATE TABLE ledger (
  pipeline  BIGINT NOT NULL,
  unit      ${key} NOT NULL,
  target    BIGINT NOT NULL,
  object_id ${key} NOT NULL,
  hash      ${bytes},
  traits    ${bytes},
  written   BIGINT NOT NULL,
  PRIMARY KEY (pipeline, unit, target, object_id),
  UNIQUE (target, object_id)
) ${clustered};

-- Writes that left without a known outcome. With doubt_until they went unanswered and may still land.
CREATE TABLE flight (
  id       ${number} PRIMARY KEY,
  pipeline BIGINT NOT NULL,
  doubt_until BIGINT,
  writes   ${bytes} NOT NULL
);

-- Deletions, and writes that lose a field, before and after the guard has judged them.
CREATE TABLE withheld (
  target    BIGINT NOT NULL,
  object_id ${key} NOT NULL,
  pipeline  BIGINT NOT NULL,
  unit      ${key} NOT NULL,
  loss      TEXT NOT NULL,
  lane      INTEGER NOT NULL,
  due       BIGINT NOT NULL,
  verdict   TEXT NOT NULL,
  serial    BIGINT NOT NULL,
  PRIMARY KEY (target, object_id)
) ${clustered};
CREATE INDEX withheld_unit ON withheld (pipeline, unit);

CREATE TABLE hold (
  pipeline BIGINT NOT NULL,
  kind     ${key} NOT NULL,
  scope    ${key} NOT NULL,
  target   BIGINT NOT NULL,
  subject  ${key} NOT NULL,
  cause    TEXT NOT NULL,
  remedy   TEXT NOT NULL,
  records  BIGINT NOT NULL,
  since    BIGINT NOT NULL,
  serial   BIGINT NOT NULL,
  decision TEXT NOT NULL,
  PRIMARY KEY (pipeline, kind, scope, target, subject)
);
CREATE INDEX hold_object ON hold (target, subject);

CREATE TABLE run (
  id       ${number} PRIMARY KEY,
  pipeline BIGINT NOT NULL,
  kind     TEXT NOT NULL,
  state    TEXT NOT NULL,
  request  TEXT NOT NULL,
  started  BIGINT NOT NULL,
  report   TEXT NOT NULL
);
CREATE INDEX run_state ON run (pipeline, state, id);

-- Files that an event has told of, until they have been looked at.
CREATE TABLE hint (
  pipeline BIGINT NOT NULL,
  location ${key} NOT NULL,
  name     ${key} NOT NULL,
  version  TEXT NOT NULL,
  at       BIGINT NOT NULL,
  serial   BIGINT NOT NULL,
  PRIMARY KEY (pipeline, location, name)
) ${clustered};

-- What the producer of a pipeline's documents has asked for and is waiting on, such as a clear.
CREATE TABLE producer_order (
  id       ${number} PRIMARY KEY,
  pipeline BIGINT NOT NULL,
  body     TEXT NOT NULL,
  deadline BIGINT NOT NULL
);

-- Work done in one step of a chart. delay is the longest that a change took to become searchable.
CREATE TABLE sample (
  pipeline BIGINT NOT NULL,
  scale    ${key} NOT NULL,
  step     BIGINT NOT NULL,
  sent     BIGINT NOT NULL,
  saved    BIGINT NOT NULL,
  delay    BIGINT NOT NULL,
  PRIMARY KEY (pipeline, scale, step)
) ${clustered};

-- Who did what. run is zero if it asked for none.
CREATE TABLE action (
  id       ${number} PRIMARY KEY,
  at       BIGINT NOT NULL,
  who      TEXT NOT NULL,
  pipeline TEXT NOT NULL,
  what     TEXT NOT NULL,
  run      BIGINT NOT NULL
);
CREATE INDEX action_run ON action (run);

-- Causes that the alert webhook has been told of and that have not ended.
CREATE TABLE alert (
  pipeline BIGINT NOT NULL,
  cause    ${key} NOT NULL,
  message  TEXT NOT NULL,
  serial   BIGINT NOT NULL,
  at       BIGINT NOT NULL,
  PRIMARY KEY (pipeline, cause)
);

-- Requests that the services read their configuration again.
CREATE TABLE reload (
  id      ${number} PRIMARY KEY,
  who     TEXT NOT NULL,
  outcome TEXT
);

-- Insights events that Algolia does not have yet. Only one that it refused is due later than at once.
CREATE TABLE insight (
  id          ${number} PRIMARY KEY,
  pipeline    BIGINT NOT NULL,
  application TEXT NOT NULL,
  at          BIGINT NOT NULL,
  due         BIGINT NOT NULL,
  body        TEXT NOT NULL
);
CREATE INDEX insight_next ON insight (pipeline, due, id);

-- The orders that have been taken in, so that a repeated one is sent once.
CREATE TABLE insight_receipt (
  pipeline BIGINT NOT NULL,
  name     ${key} NOT NULL,
  at       BIGINT NOT NULL,
  PRIMARY KEY (pipeline, name)
) ${clustered};
