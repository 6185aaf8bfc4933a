-- A state of format 2, as its release wrote it: three products sent, then paused in a pass with one price changed.
BEGIN TRANSACTION;
CREATE TABLE action (
  id       INTEGER PRIMARY KEY,
  at       BIGINT NOT NULL,
  who      TEXT NOT NULL,
  pipeline TEXT NOT NULL,
  what     TEXT NOT NULL,
  run      BIGINT NOT NULL
);
CREATE TABLE alert (
  pipeline BIGINT NOT NULL,
  cause    TEXT NOT NULL,
  message  TEXT NOT NULL,
  serial   BIGINT NOT NULL,
  at       BIGINT NOT NULL,
  PRIMARY KEY (pipeline, cause)
);
CREATE TABLE container (
  id       INTEGER PRIMARY KEY,
  pipeline BIGINT NOT NULL,
  name     TEXT NOT NULL,
  as_of    BIGINT,
  input    TEXT,
  UNIQUE (pipeline, name)
);
INSERT INTO "container" VALUES(1,1,'the feed',1799087789948,'tents.ndjson');
CREATE TABLE counter (
  name TEXT PRIMARY KEY,
  last BIGINT NOT NULL
) WITHOUT ROWID;
INSERT INTO "counter" VALUES('action',3);
INSERT INTO "counter" VALUES('container',1);
INSERT INTO "counter" VALUES('entry',4);
INSERT INTO "counter" VALUES('flight',1);
INSERT INTO "counter" VALUES('pass_page',2);
INSERT INTO "counter" VALUES('pipeline',1);
INSERT INTO "counter" VALUES('run',2);
INSERT INTO "counter" VALUES('stamp',6);
INSERT INTO "counter" VALUES('target',1);
CREATE TABLE entry (
  id        INTEGER PRIMARY KEY,
  pipeline  BIGINT NOT NULL,
  kind      TEXT NOT NULL,
  name      TEXT NOT NULL,
  part      TEXT NOT NULL,
  container BIGINT NOT NULL,
  born      BIGINT NOT NULL,
  died      BIGINT,
  hash      BIGINT NOT NULL,
  input     TEXT NOT NULL,
  body      BLOB NOT NULL
);
INSERT INTO "entry" VALUES(1,1,'record','a','',1,1,NULL,-6952823589152330858,'tents.ndjson',X'000000007B226F626A6563744944223A2261222C226E616D65223A22446F6D65222C227072696365223A31307D');
INSERT INTO "entry" VALUES(3,1,'record','c','',1,1,NULL,-7651413926467334814,'tents.ndjson',X'000000007B226F626A6563744944223A2263222C226E616D65223A2254697069222C227072696365223A33307D');
INSERT INTO "entry" VALUES(4,1,'record','b','',1,2,NULL,-6043856609204255330,'000001.ndjson',X'000000007B226F626A6563744944223A2262222C226E616D65223A2254756E6E656C222C227072696365223A31397D');
CREATE TABLE fact (
  pipeline BIGINT NOT NULL,
  name     TEXT NOT NULL,
  value    TEXT NOT NULL,
  PRIMARY KEY (pipeline, name)
) WITHOUT ROWID;
INSERT INTO "fact" VALUES(1,'declared','["index\tlocal@ALGOLIA_URL\ttents\t"]');
INSERT INTO "fact" VALUES(1,'definition','409f8407790c74e3834abffb35225be0');
INSERT INTO "fact" VALUES(1,'generation','2');
INSERT INTO "fact" VALUES(1,'index	local@ALGOLIA_URL	tents	contact','{"stage":"done","foreign":0}');
INSERT INTO "fact" VALUES(1,'latest-time','1799087794646');
INSERT INTO "fact" VALUES(1,'mapping','3b49b4a635176e18f703d31e3c7cddeb  [local@ALGOLIA_URL/tents]');
INSERT INTO "fact" VALUES(1,'paused','2027-01-04T18:36:33.346852429Z');
INSERT INTO "fact" VALUES(1,'reading','[Layout[id=Optional[objectID], record=Optional.empty, encoding=Optional.empty, separator=Optional.empty, headerLine=Optional.empty, columns=[]], Optional.empty, Optional.empty, false]');
CREATE TABLE flight (
  id       INTEGER PRIMARY KEY,
  pipeline BIGINT NOT NULL,
  doubt_until BIGINT,
  writes   BLOB NOT NULL
);
CREATE TABLE "flyway_schema_history" (
    "installed_rank" INT NOT NULL PRIMARY KEY,
    "version" VARCHAR(50),
    "description" VARCHAR(200) NOT NULL,
    "type" VARCHAR(20) NOT NULL,
    "script" VARCHAR(1000) NOT NULL,
    "checksum" INT,
    "installed_by" VARCHAR(100) NOT NULL,
    "installed_on" TEXT NOT NULL DEFAULT (strftime('%Y-%m-%d %H:%M:%f','now')),
    "execution_time" INT NOT NULL,
    "success" BOOLEAN NOT NULL
);
INSERT INTO "flyway_schema_history" VALUES(1,'1','engine','SQL','V1__engine.sql',-1738764024,'','2027-01-04 18:36:31.478',9,1);
INSERT INTO "flyway_schema_history" VALUES(2,'2','pass pages','SQL','V2__pass_pages.sql',889612749,'','2027-01-04 18:36:31.490',0,1);
CREATE TABLE hint (
  pipeline BIGINT NOT NULL,
  location TEXT NOT NULL,
  name     TEXT NOT NULL,
  version  TEXT NOT NULL,
  at       BIGINT NOT NULL,
  serial   BIGINT NOT NULL,
  PRIMARY KEY (pipeline, location, name)
) WITHOUT ROWID;
CREATE TABLE hold (
  pipeline BIGINT NOT NULL,
  kind     TEXT NOT NULL,
  scope    TEXT NOT NULL,
  target   BIGINT NOT NULL,
  subject  TEXT NOT NULL,
  cause    TEXT NOT NULL,
  remedy   TEXT NOT NULL,
  records  BIGINT NOT NULL,
  since    BIGINT NOT NULL,
  serial   BIGINT NOT NULL,
  decision TEXT NOT NULL,
  PRIMARY KEY (pipeline, kind, scope, target, subject)
);
CREATE TABLE input (
  pipeline BIGINT NOT NULL,
  location TEXT NOT NULL,
  name     TEXT NOT NULL,
  outcome  TEXT NOT NULL,
  version  TEXT NOT NULL,
  digest   TEXT NOT NULL,
  modified BIGINT NOT NULL,
  taken    BIGINT NOT NULL,
  gone     BIGINT,
  PRIMARY KEY (pipeline, location, name)
) WITHOUT ROWID;
INSERT INTO "input" VALUES(1,'deltas','000001.ndjson','CONSUMED','1799087793381985995:2565370:1799087793381985995:44','b537ef31037d2267d7dfc06f2ab02eed',1799087793381,1799087795022,NULL);
INSERT INTO "input" VALUES(1,'snapshots','tents.ndjson','CONSUMED','1799087789948803606:2556244:1799087789948803606:130','d63f59221bc1a07a25f102d9f2bc1091',1799087789948,1799087791969,NULL);
CREATE TABLE insight (
  id          INTEGER PRIMARY KEY,
  pipeline    BIGINT NOT NULL,
  application TEXT NOT NULL,
  at          BIGINT NOT NULL,
  due         BIGINT NOT NULL,
  body        TEXT NOT NULL
);
CREATE TABLE insight_receipt (
  pipeline BIGINT NOT NULL,
  name     TEXT NOT NULL,
  at       BIGINT NOT NULL,
  PRIMARY KEY (pipeline, name)
) WITHOUT ROWID;
CREATE TABLE ledger (
  pipeline  BIGINT NOT NULL,
  unit      TEXT NOT NULL,
  target    BIGINT NOT NULL,
  object_id TEXT NOT NULL,
  hash      BLOB,
  traits    BLOB,
  written   BIGINT NOT NULL,
  PRIMARY KEY (pipeline, unit, target, object_id),
  UNIQUE (target, object_id)
) WITHOUT ROWID;
INSERT INTO "ledger" VALUES(1,'a',1,'a',X'336E1BCE212C67B62046C891A0B8C337',X'0F',1799087792117);
INSERT INTO "ledger" VALUES(1,'b',1,'b',X'1DF4DFA8709EE174D58BF879B911777F',X'0F',1799087792117);
INSERT INTO "ledger" VALUES(1,'c',1,'c',X'643E9B1338F1D3679785B1A196B9EADB',X'0F',1799087792117);
CREATE TABLE link (
  pipeline BIGINT NOT NULL,
  kind     TEXT NOT NULL,
  target   TEXT NOT NULL,
  entry    BIGINT NOT NULL,
  PRIMARY KEY (pipeline, kind, target, entry)
) WITHOUT ROWID;
CREATE TABLE location_container (
  pipeline  BIGINT NOT NULL,
  location  TEXT NOT NULL,
  container BIGINT NOT NULL,
  PRIMARY KEY (pipeline, location, container)
) WITHOUT ROWID;
INSERT INTO "location_container" VALUES(1,'deltas',1);
INSERT INTO "location_container" VALUES(1,'snapshots',1);
CREATE TABLE pass_page (
  id        INTEGER PRIMARY KEY,
  pipeline  BIGINT NOT NULL,
  due       BIGINT NOT NULL,
  waiver    INTEGER NOT NULL,
  size      INTEGER NOT NULL,
  last_unit TEXT NOT NULL,
  units     BLOB NOT NULL
);
INSERT INTO "pass_page" VALUES(2,1,1799087794900,0,3,'c',X'6100620063');
CREATE TABLE pipeline (
  id          INTEGER PRIMARY KEY,
  name        TEXT NOT NULL UNIQUE,
  lease_owner TEXT,
  lease_epoch BIGINT NOT NULL DEFAULT 0,
  lease_until BIGINT NOT NULL DEFAULT 0
);
INSERT INTO "pipeline" VALUES(1,'tents',NULL,4,1799087814643);
CREATE TABLE producer_order (
  id       INTEGER PRIMARY KEY,
  pipeline BIGINT NOT NULL,
  body     TEXT NOT NULL,
  deadline BIGINT NOT NULL
);
CREATE TABLE queue (
  pipeline BIGINT NOT NULL,
  unit     TEXT NOT NULL,
  lane     INTEGER NOT NULL,
  due      BIGINT NOT NULL,
  stamp    BIGINT NOT NULL,
  waiver   INTEGER NOT NULL,
  PRIMARY KEY (pipeline, unit)
) WITHOUT ROWID;
INSERT INTO "queue" VALUES(1,'b',0,1799087795028,6,0);
CREATE TABLE reader (
  pipeline BIGINT NOT NULL,
  kind     TEXT NOT NULL,
  name     TEXT NOT NULL,
  unit     TEXT NOT NULL,
  PRIMARY KEY (pipeline, kind, name, unit)
) WITHOUT ROWID;
CREATE TABLE reload (
  id      INTEGER PRIMARY KEY,
  who     TEXT NOT NULL,
  outcome TEXT
);
CREATE TABLE removal (
  pipeline   BIGINT NOT NULL,
  container  BIGINT NOT NULL,
  generation BIGINT NOT NULL,
  entry      BIGINT NOT NULL,
  PRIMARY KEY (pipeline, container, generation, entry)
) WITHOUT ROWID;
CREATE TABLE run (
  id       INTEGER PRIMARY KEY,
  pipeline BIGINT NOT NULL,
  kind     TEXT NOT NULL,
  state    TEXT NOT NULL,
  request  TEXT NOT NULL,
  started  BIGINT NOT NULL,
  report   TEXT NOT NULL
);
INSERT INTO "run" VALUES(1,1,'sync','DONE','{}',1799087791541,'{"read":3,"built":3,"waiting":0,"unchanged":0,"sent":3,"deleted":0,"requests":1,"retries":0,"held":0,"millis":379,"phase":"","error":"","inputs":["tents.ndjson"],"notes":[]}');
INSERT INTO "run" VALUES(2,1,'sync','FAILED','{}',1799087794538,'{"read":1,"built":0,"waiting":4,"unchanged":0,"sent":0,"deleted":0,"requests":0,"retries":0,"held":0,"millis":182,"phase":"","error":"tents is paused, so nothing was sent. Run camelia resume.","inputs":["000001.ndjson"],"notes":[]}');
CREATE TABLE sample (
  pipeline BIGINT NOT NULL,
  scale    TEXT NOT NULL,
  step     BIGINT NOT NULL,
  sent     BIGINT NOT NULL,
  saved    BIGINT NOT NULL,
  delay    BIGINT NOT NULL,
  PRIMARY KEY (pipeline, scale, step)
) WITHOUT ROWID;
CREATE TABLE target (
  id          INTEGER PRIMARY KEY,
  pipeline    BIGINT NOT NULL,
  application TEXT NOT NULL,
  name        TEXT NOT NULL,
  records     BIGINT NOT NULL DEFAULT 0,
  task        BIGINT,
  shadow_of   BIGINT,
  unpublished BIGINT,
  UNIQUE (pipeline, application, name)
);
INSERT INTO "target" VALUES(1,1,'local@ALGOLIA_URL','tents',3,NULL,NULL,NULL);
CREATE TABLE target_size (
  target  BIGINT NOT NULL,
  at      BIGINT NOT NULL,
  records BIGINT NOT NULL,
  PRIMARY KEY (target, at)
) WITHOUT ROWID;
INSERT INTO "target_size" VALUES(1,1799087791876,0);
INSERT INTO "target_size" VALUES(1,1799087792130,3);
CREATE TABLE trait (
  target BIGINT NOT NULL,
  number INTEGER NOT NULL,
  name   TEXT NOT NULL,
  PRIMARY KEY (target, number)
) WITHOUT ROWID;
INSERT INTO "trait" VALUES(1,0,'objectID');
INSERT INTO "trait" VALUES(1,1,'name');
INSERT INTO "trait" VALUES(1,2,'price');
INSERT INTO "trait" VALUES(1,3,'price above zero');
CREATE TABLE withheld (
  target    BIGINT NOT NULL,
  object_id TEXT NOT NULL,
  pipeline  BIGINT NOT NULL,
  unit      TEXT NOT NULL,
  loss      TEXT NOT NULL,
  lane      INTEGER NOT NULL,
  due       BIGINT NOT NULL,
  verdict   TEXT NOT NULL,
  serial    BIGINT NOT NULL,
  PRIMARY KEY (target, object_id)
) WITHOUT ROWID;
CREATE INDEX "flyway_schema_history_s_idx" ON "flyway_schema_history" ("success");
CREATE INDEX input_taken ON input (pipeline, location, taken);
CREATE INDEX entry_address ON entry (pipeline, kind, name, part, born, container, hash);
CREATE INDEX entry_died ON entry (pipeline, died) WHERE died IS NOT NULL;
CREATE INDEX link_entry ON link (entry);
CREATE INDEX removal_entry ON removal (entry);
CREATE INDEX queue_next ON queue (pipeline, lane, due, unit, stamp, waiver);
CREATE INDEX target_name ON target (application, name);
CREATE INDEX withheld_unit ON withheld (pipeline, unit);
CREATE INDEX hold_object ON hold (target, subject);
CREATE INDEX run_state ON run (pipeline, state, id);
CREATE INDEX action_run ON action (run);
CREATE INDEX insight_next ON insight (pipeline, due, id);
CREATE INDEX pass_page_next ON pass_page (pipeline, id, size, last_unit);
COMMIT;
