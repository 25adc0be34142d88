-- A small bank as release 1.1.0 left it. Never edit it: later releases must migrate it.
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE schema_migrations (version INTEGER PRIMARY KEY, applied_at TEXT NOT NULL) STRICT;
INSERT INTO schema_migrations VALUES(1,'2026-12-31 06:13:46.565444');
INSERT INTO schema_migrations VALUES(2,'2026-12-31 06:13:46.565478');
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
, tier TEXT, hardest TEXT, layout TEXT) STRICT;
INSERT INTO puzzles VALUES(1,'9x9','rotate180','very-easy',1.1999999999999999555,0,183,38,'7.1.65.....28..1.585.1396..47.5.....9.6...5.7.....7.19..7926.543.9..87.....71.8.6','731265948692874135854139672478591263916342587523687419187926354369458721245713896',X'8b995fbab49a7986347f7f71687f641e',1,'2026-12-31 06:13:46.638791','9999-01-01 00:00:00.000000',1,'gentle','hidden-single',NULL);
INSERT INTO puzzles VALUES(2,'9x9','rotate180','very-easy',1.1999999999999999555,0,177,40,'..75.12....6..719.2.846..37.7.6..8.2..38.29..1.2..5.4.73..286.9.293..7....17.64..','397581264546237198218469537975643812463812975182975346734128659629354781851796423',X'cb460f41634dbd02b91c4cc93a06c53c',1,'2026-12-31 06:13:46.638791','9999-01-01 00:00:00.000000',1,'gentle','hidden-single',NULL);
INSERT INTO puzzles VALUES(3,'9x9','rotate180','very-easy',1.1999999999999999555,0,162,45,'3246.71.9..1..27.6..58..243948....32..2.8.9..53....871687..93..4.97..6..2.35.8497','324657189891432756765891243948176532172385964536924871687249315459713628213568497',X'ecd1a8b1af04b5ef05e1ed40ff56ca91',1,'2026-12-31 06:13:46.638791','9999-12-31 00:00:00.000000',1,'gentle','hidden-single',NULL);
INSERT INTO puzzles VALUES(4,'9x9','rotate180','very-easy',1.1999999999999999555,0,192,38,'...5.26...29.8.17.5...17.323.6.25..7...9.1...2..74.5.697.13...8.32.5.76...42.8...','713592684629384175548617932396825417457961823281743596975136248832459761164278359',X'267b80075dc25a73bf694f09b6ef9c22',1,'2026-12-31 06:13:46.729501','9999-01-01 00:00:00.000000',1,'gentle','hidden-single',NULL);
INSERT INTO puzzles VALUES(5,'9x9','rotate180','very-easy',1.1999999999999999555,0,169,41,'..813759..72...8.1......64..845..37.935.7.164.67..428..56......8.9...41..136429..','648137592572469831391825647284516379935278164167394285456981723829753416713642958',X'2caa97962adea2d7f78bbc3db4a76cff',1,'2026-12-31 06:13:46.729501','2026-12-31 06:13:46.977680',1,'gentle','hidden-single',NULL);
INSERT INTO puzzles VALUES(6,'9x9','rotate180','difficult',4.2000000000000001776,0,770,28,'.....5..6.6314..7.4....63...5....2....76.45....8....1...43....5.8..6273.9..5.....','872935146563148972419726358651873294297614583348259617724391865185462739936587421',X'60a1d4fff7721981c6e4d307de85b72e',1,'2026-12-31 06:13:46.739712','2026-12-31 06:13:46.814073',1,'wings','xy-wing',NULL);
INSERT INTO puzzles VALUES(7,'9x9','rotate180','difficult',4.2000000000000001776,0,785,27,'..43.8..9.26.1.4.......4..83.........58.9.61.........24..5.......3.6.95.5..8.13..','714328569826915437935674128341286795258497613679153842467539281183762954592841376',X'713de6bb096f928ea17525e6dfc1f369',1,'2026-12-31 06:13:46.739712',NULL,0,'wings','xy-wing',NULL);
INSERT INTO puzzles VALUES(8,'9x9','rotate180','easy',2.2999999999999998223,0,544,26,'6......294.913.....5.....1.3..6...8....7.8....6...4..1.3.....6.....491.254......7','617485329429136758853972416374691285195728643268354971932817564786549132541263897',X'7dd51e89dbde1325417fb1ade397616c',1,'2026-12-31 06:13:46.747694',NULL,0,NULL,'naked-single',NULL);
INSERT INTO puzzles VALUES(9,'4x4:killer','rotate180','very-easy',NULL,0,NULL,4,'.....2.12.3.....','1423324121344312',X'a73b4b0651efa4e8dd652c379e53b98e',1,'2026-12-31 06:13:46.751635',NULL,0,NULL,NULL,'8:r1c1r1c2r2c1/6:r1c3r1c4r2c4/6:r2c2r2c3/9:r3c1r4c1r4c2/4:r3c2r3c3/7:r3c4r4c3r4c4');
INSERT INTO puzzles VALUES(10,'6x6:jigsaw','rotate180','easy',1.5,0,NULL,10,'..1.......26.4..1..3..4.12.......1..','251634314526642315536241125463463152',X'55a4957b6e3ff1b1504272717594edb2',1,'2026-12-31 06:13:46.761119',NULL,0,NULL,'hidden-single','122223112333112334155644555644566664');
CREATE TABLE daily_puzzles (
  size      TEXT    NOT NULL,
  level     TEXT    NOT NULL,
  day       TEXT    NOT NULL,
  puzzle_id INTEGER NOT NULL,
  PRIMARY KEY (size, level, day)
) STRICT;
INSERT INTO daily_puzzles VALUES('9x9','very-easy','2026-12-31',5);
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
INSERT INTO runs VALUES(1,'2026-12-31 06:13:46.601985','2026-12-31 06:13:46.779052','done',10,0,'1.1.0','generator','1','plan.conf',NULL,'2026-12-31 06:13:46.779105',736561852657544481);
CREATE TABLE quotas (
  name       TEXT    NOT NULL PRIMARY KEY,
  remaining  INTEGER NOT NULL DEFAULT 0,
  met_at     TEXT,
  updated_at TEXT    NOT NULL
) STRICT;
INSERT INTO quotas VALUES('unshown tier=gentle any any series=1',0,'2026-12-31 06:13:46.601985','2026-12-31 06:13:46.639490');
INSERT INTO quotas VALUES('unshown tier=gentle any any',0,'2026-12-31 06:13:46.601985','2026-12-31 06:13:46.764344');
INSERT INTO quotas VALUES('unshown 9x9 any rotate180 effort=400-600 hardest=naked-single',0,'2026-12-31 06:13:46.601985','2026-12-31 06:13:46.767277');
INSERT INTO quotas VALUES('unshown tier=wings any any',0,'2026-12-31 06:13:46.601985','2026-12-31 06:13:46.772566');
INSERT INTO quotas VALUES('unshown 4x4:killer any rotate180',0,'2026-12-31 06:13:46.601985','2026-12-31 06:13:46.773949');
INSERT INTO quotas VALUES('unshown 6x6:jigsaw any rotate180',0,'2026-12-31 06:13:46.601985','2026-12-31 06:13:46.775873');
CREATE TABLE run_quotas (
  run_id     INTEGER NOT NULL,
  quota      TEXT    NOT NULL,
  added      INTEGER NOT NULL DEFAULT 0,
  duplicates INTEGER NOT NULL DEFAULT 0,
  PRIMARY KEY (run_id, quota)
) STRICT;
INSERT INTO run_quotas VALUES(1,'unshown tier=gentle any any series=1',3,0);
INSERT INTO run_quotas VALUES(1,'unshown tier=gentle any any',2,0);
INSERT INTO run_quotas VALUES(1,'unshown 9x9 any rotate180 effort=400-600 hardest=naked-single',1,0);
INSERT INTO run_quotas VALUES(1,'unshown tier=wings any any',2,0);
INSERT INTO run_quotas VALUES(1,'unshown 4x4:killer any rotate180',1,0);
INSERT INTO run_quotas VALUES(1,'unshown 6x6:jigsaw any rotate180',1,0);
CREATE TABLE tiers (
  name       TEXT    NOT NULL PRIMARY KEY,
  place      INTEGER NOT NULL,
  title      TEXT    NOT NULL,
  size       TEXT    NOT NULL,
  level      TEXT,
  symmetry   TEXT,
  min_rating REAL,
  max_rating REAL,
  min_clues  INTEGER,
  max_clues  INTEGER,
  min_effort INTEGER,
  max_effort INTEGER,
  hardest    TEXT
) STRICT;
INSERT INTO tiers VALUES('gentle',1,'Gentle','9x9','very-easy',NULL,NULL,NULL,36,45,100,300,NULL);
INSERT INTO tiers VALUES('wings',2,'wings','9x9',NULL,NULL,4.2000000000000001776,4.4000000000000003552,NULL,NULL,NULL,NULL,'xy-wing');
CREATE TABLE tier_sorting (
  id        INTEGER PRIMARY KEY,
  edition   INTEGER NOT NULL,
  sorted_to INTEGER NOT NULL
) STRICT;
INSERT INTO tier_sorting VALUES(1,2067137135099853979,10);
CREATE TABLE takes (
  id        INTEGER PRIMARY KEY,
  puzzle_id INTEGER NOT NULL,
  taken_at  TEXT    NOT NULL,
  taker     TEXT    NOT NULL
) STRICT;
INSERT INTO takes VALUES(1,1,'2026-12-31 06:13:46.639088','gazette');
INSERT INTO takes VALUES(2,2,'2026-12-31 06:13:46.639256','gazette');
INSERT INTO takes VALUES(3,3,'2026-12-31 06:13:46.639382','gazette');
INSERT INTO takes VALUES(4,6,'2026-12-31 06:13:46.814073','Écho');
INSERT INTO takes VALUES(5,4,'2026-12-31 06:13:46.886481','gazette');
INSERT INTO takes VALUES(6,5,'2026-12-31 06:13:46.976973','site');
CREATE TABLE series (
  name       TEXT    NOT NULL PRIMARY KEY,
  title      TEXT    NOT NULL,
  zone       TEXT    NOT NULL,
  days_ahead INTEGER NOT NULL,
  week       TEXT    NOT NULL,
  ended      INTEGER NOT NULL DEFAULT 0
) STRICT;
INSERT INTO series VALUES('gazette','Das Rätselblatt','Europe/Berlin',2,'gentle,gentle,gentle,gentle,gentle,gentle,gentle',0);
CREATE TABLE bookings (
  series    TEXT    NOT NULL,
  day       TEXT    NOT NULL,
  puzzle_id INTEGER NOT NULL UNIQUE,
  booked_at TEXT    NOT NULL,
  PRIMARY KEY (series, day)
) STRICT;
INSERT INTO bookings VALUES('gazette','2026-12-31',1,'2026-12-31 06:13:46.639088');
INSERT INTO bookings VALUES('gazette','2027-01-01',2,'2026-12-31 06:13:46.639256');
INSERT INTO bookings VALUES('gazette','2027-01-02',4,'2026-12-31 06:13:46.886481');
CREATE TABLE withdrawals (
  puzzle_id    INTEGER PRIMARY KEY,
  withdrawn_at TEXT NOT NULL,
  last_shown   TEXT,
  series       TEXT,
  day          TEXT,
  booked_at    TEXT
) STRICT;
INSERT INTO withdrawals VALUES(3,'2026-12-31 06:13:46.873815','9999-01-01 00:00:00.000000','gazette','2027-01-02','2026-12-31 06:13:46.639382');
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('runs',1);
INSERT INTO sqlite_sequence VALUES('puzzles',10);
CREATE INDEX by_kind ON puzzles (size, level, symmetry, last_shown);
CREATE INDEX by_grade ON puzzles (size, level, symmetry, grade_key, last_shown);
CREATE INDEX by_lease ON runs (lease_until);
CREATE INDEX by_outcome ON runs (outcome);
CREATE INDEX by_tier ON puzzles (tier, last_shown) WHERE tier IS NOT NULL;
CREATE INDEX by_time ON takes (taken_at, puzzle_id);
CREATE VIEW stock AS
SELECT size, level, symmetry, count(*) AS total, count(*) - count(last_shown) AS unshown
  FROM puzzles
 WHERE last_shown IS NULL OR last_shown < '9999-12-31'
 GROUP BY size, level, symmetry;
CREATE VIEW tier_stock AS
SELECT t.name AS tier, count(p.id) AS total, count(p.id) - count(p.last_shown) AS unshown
  FROM tiers AS t
       LEFT JOIN puzzles AS p
         ON p.tier = t.name AND (p.last_shown IS NULL OR p.last_shown < '9999-12-31')
 GROUP BY t.name;
COMMIT;
