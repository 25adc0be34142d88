-- A small bank as release 1.0.0 left it. Never edit it: later releases must migrate it.
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE schema_migrations (version INTEGER PRIMARY KEY, applied_at TEXT NOT NULL) STRICT;
INSERT INTO schema_migrations VALUES(1,'2026-12-25 05:32:48.586038');
CREATE TABLE puzzles (
  id                    INTEGER PRIMARY KEY AUTOINCREMENT, -- a printed number is never reused
  size                  TEXT    NOT NULL,
  symmetry              TEXT    NOT NULL,
  level                 TEXT    NOT NULL,
  rating                REAL,
  rating_is_lower_bound INTEGER NOT NULL DEFAULT 0,
  effort                INTEGER,
  clues                 INTEGER NOT NULL,
  puzzle                TEXT    NOT NULL,
  solution              TEXT    NOT NULL,
  fingerprint           BLOB    NOT NULL UNIQUE,
  run_id                INTEGER,
  created_at            TEXT    NOT NULL,
  last_shown            TEXT,
  times_shown           INTEGER NOT NULL DEFAULT 0,
  grade_key             INTEGER AS (CAST(round(coalesce(rating, 0) * 100000) AS INTEGER) + clues)
                        STORED
) STRICT;
INSERT INTO puzzles VALUES(1,'9x9','rotate180','easy',2.0,0,593,30,'.3....7..7.9...4.14.67...3.6....3...82.6.9.73...1....6.6...53.79.7...1.2..8....9.','235914768789536421416782935674853219821649573593127846162495387947368152358271694',X'3674791aea91b55a879df51aedb24406',1,'2026-12-25 05:32:48.655314','2026-12-25 05:32:48.838988',1);
INSERT INTO puzzles VALUES(2,'9x9','rotate180','easy',1.5,0,395,25,'..9.874...1..4...3.2......94....5...7...3...5...6....41......6.9...2..5...687.1..','639587421517942683824361579483795216761234895295618734172453968948126357356879142',X'8c7f85f1bbb0ecbb607140a89de27064',1,'2026-12-25 05:32:48.655314',NULL,0);
INSERT INTO puzzles VALUES(3,'9x9','rotate180','easy',1.5,0,311,26,'...3...267.6...8.3..1....5...5.1....6..7.5..1....2.6...5....4..8.3...1.792...6...','589341726746592813231867954475613289692785341318429675157938462863254197924176538',X'c324f0427479ed7111f249b030998650',1,'2026-12-25 05:32:48.655314',NULL,0);
INSERT INTO puzzles VALUES(4,'6x6','rotate180','very-easy',NULL,0,NULL,12,'..6...41.....54.6..3.15.....23...6..','326541415236154362632154561423243615',X'55ddc3225c7bc7c4a05af5de7a37608f',2,'2026-12-25 05:32:48.769886',NULL,0);
CREATE TABLE daily_puzzles (
  size      TEXT    NOT NULL,
  level     TEXT    NOT NULL,
  day       TEXT    NOT NULL,
  puzzle_id INTEGER NOT NULL,
  PRIMARY KEY (size, level, day)
) STRICT;
INSERT INTO daily_puzzles VALUES('9x9','easy','2026-12-25',1);
CREATE TABLE runs (
  id          INTEGER PRIMARY KEY AUTOINCREMENT,
  started_at  TEXT    NOT NULL,
  ended_at    TEXT,
  outcome     TEXT    NOT NULL DEFAULT 'running',
  added       INTEGER NOT NULL DEFAULT 0,
  duplicates  INTEGER NOT NULL DEFAULT 0,
  version     TEXT    NOT NULL,
  host        TEXT    NOT NULL,
  seed        TEXT    NOT NULL, -- in decimal; SQLite's integers stop at 2^63
  plan        TEXT,
  message     TEXT,
  lease_until TEXT    NOT NULL,
  token       INTEGER NOT NULL UNIQUE
) STRICT;
INSERT INTO runs VALUES(1,'2026-12-25 05:32:48.621530','2026-12-25 05:32:48.667498','done',3,0,'1.0.0','generator','1',NULL,NULL,'2026-12-25 05:32:48.667581',305293812640267977);
INSERT INTO runs VALUES(2,'2026-12-25 05:32:48.724634','2026-12-25 05:32:48.782966','done',1,0,'1.0.0','generator','1',NULL,NULL,'2026-12-25 05:32:48.783110',6605821566725084817);
CREATE TABLE quotas (
  name       TEXT    NOT NULL PRIMARY KEY,
  remaining  INTEGER NOT NULL DEFAULT 0,
  met_at     TEXT,
  updated_at TEXT    NOT NULL
) STRICT;
INSERT INTO quotas VALUES('9x9 easy rotate180',0,'2026-12-25 02:30:00.000000','2026-12-25 02:30:01.000000');
CREATE TABLE run_quotas (
  run_id     INTEGER NOT NULL,
  quota      TEXT    NOT NULL,
  added      INTEGER NOT NULL DEFAULT 0,
  duplicates INTEGER NOT NULL DEFAULT 0,
  PRIMARY KEY (run_id, quota)
) STRICT;
INSERT INTO run_quotas VALUES(1,'add 9x9 easy rotate180',3,0);
INSERT INTO run_quotas VALUES(2,'add 6x6 any rotate180',1,0);
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('runs',2);
INSERT INTO sqlite_sequence VALUES('puzzles',4);
CREATE INDEX by_kind ON puzzles (size, level, symmetry, last_shown);
CREATE INDEX by_grade ON puzzles (size, level, symmetry, grade_key, last_shown);
CREATE VIEW stock AS
SELECT size, level, symmetry, count(*) AS total, count(*) - count(last_shown) AS unshown
  FROM puzzles
 GROUP BY size, level, symmetry;
CREATE INDEX by_lease ON runs (lease_until);
CREATE INDEX by_outcome ON runs (outcome);
COMMIT;
