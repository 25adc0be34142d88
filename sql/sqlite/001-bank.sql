-- The bank on SQLite. `bsudoku migrate` applies this file in one transaction.
-- Times are UTC text, as in 2030-01-31 02:30:00.000000.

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
  -- Rating and clues as one sortable number: 7.2 with 24 clues is 720024.
  grade_key             INTEGER AS (CAST(round(coalesce(rating, 0) * 100000) AS INTEGER) + clues)
                        STORED
) STRICT;

CREATE INDEX by_kind ON puzzles (size, level, symmetry, last_shown);

CREATE INDEX by_grade ON puzzles (size, level, symmetry, grade_key, last_shown);

CREATE VIEW stock AS
SELECT size, level, symmetry, count(*) AS total, count(*) - count(last_shown) AS unshown
  FROM puzzles
 GROUP BY size, level, symmetry;

CREATE TABLE daily_puzzles (
  size      TEXT    NOT NULL,
  level     TEXT    NOT NULL,
  day       TEXT    NOT NULL,
  puzzle_id INTEGER NOT NULL,
  PRIMARY KEY (size, level, day)
) STRICT;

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

CREATE INDEX by_lease ON runs (lease_until);

CREATE INDEX by_outcome ON runs (outcome);

CREATE TABLE quotas (
  name       TEXT    NOT NULL PRIMARY KEY,
  remaining  INTEGER NOT NULL DEFAULT 0,
  met_at     TEXT,
  updated_at TEXT    NOT NULL
) STRICT;

CREATE TABLE run_quotas (
  run_id     INTEGER NOT NULL,
  quota      TEXT    NOT NULL,
  added      INTEGER NOT NULL DEFAULT 0,
  duplicates INTEGER NOT NULL DEFAULT 0,
  PRIMARY KEY (run_id, quota)
) STRICT;
