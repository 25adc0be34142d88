-- A small bank as release 1.1.0 left it. Never edit it: later releases must migrate it.

CREATE TABLE schema_migrations (version INT PRIMARY KEY, applied_at DATETIME(6) NOT NULL) ENGINE=InnoDB;

CREATE TABLE puzzles (
  id                    BIGINT            NOT NULL AUTO_INCREMENT,
  size                  VARCHAR(16)       NOT NULL,
  symmetry              ENUM('none', 'rotate180', 'mirror-xy', 'mirror-x', 'mirror-y', 'rotate90',
                             'diagonal') NOT NULL,
  level                 ENUM('very-easy', 'easy', 'medium', 'hard', 'difficult') NOT NULL,
  rating                DECIMAL(3,1)      NULL,
  rating_is_lower_bound BOOLEAN           NOT NULL DEFAULT FALSE,
  effort                INT               NULL,
  clues                 SMALLINT          NOT NULL,
  puzzle                VARCHAR(1024)     NOT NULL,
  solution              VARCHAR(1024)     NOT NULL,
  fingerprint           BINARY(16)        NOT NULL,
  run_id                BIGINT            NULL,
  created_at            DATETIME(6)       NOT NULL,
  last_shown            DATETIME(6)       NULL,
  times_shown           BIGINT            NOT NULL DEFAULT 0,
  grade_key             INT AS (COALESCE(rating, 0) * 100000 + clues) STORED,
  PRIMARY KEY (id),
  UNIQUE KEY by_fingerprint (fingerprint),
  KEY by_kind (size, level, symmetry, last_shown),
  KEY by_grade (size, level, symmetry, grade_key, last_shown)
) ENGINE=InnoDB DEFAULT CHARSET=ascii COLLATE=ascii_bin;

CREATE SQL SECURITY INVOKER VIEW stock AS
SELECT size, level, symmetry, COUNT(*) AS total, COUNT(*) - COUNT(last_shown) AS unshown
  FROM puzzles
 GROUP BY size, level, symmetry;

CREATE TABLE daily_puzzles (
  size      VARCHAR(16) NOT NULL,
  level     ENUM('very-easy', 'easy', 'medium', 'hard', 'difficult') NOT NULL,
  day       DATE        NOT NULL,
  puzzle_id BIGINT      NOT NULL,
  PRIMARY KEY (size, level, day)
) ENGINE=InnoDB DEFAULT CHARSET=ascii COLLATE=ascii_bin;

CREATE TABLE runs (
  id          BIGINT          NOT NULL AUTO_INCREMENT,
  started_at  DATETIME(6)     NOT NULL,
  ended_at    DATETIME(6)     NULL,
  outcome     VARCHAR(16)     NOT NULL DEFAULT 'running',
  added       BIGINT          NOT NULL DEFAULT 0,
  duplicates  BIGINT          NOT NULL DEFAULT 0,
  version     VARCHAR(64)     NOT NULL,
  host        VARCHAR(255)    NOT NULL,
  seed        BIGINT UNSIGNED NOT NULL,
  plan        TEXT            NULL,
  message     TEXT            NULL,
  lease_until DATETIME(6)     NOT NULL,
  token       BIGINT          NOT NULL,
  PRIMARY KEY (id),
  UNIQUE KEY by_token (token),
  KEY by_lease (lease_until),
  KEY by_outcome (outcome)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;

CREATE TABLE quotas (
  name       VARCHAR(255) NOT NULL,
  remaining  BIGINT       NOT NULL DEFAULT 0,
  met_at     DATETIME(6)  NULL,
  updated_at DATETIME(6)  NOT NULL,
  PRIMARY KEY (name)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;

CREATE TABLE run_quotas (
  run_id     BIGINT       NOT NULL,
  quota      VARCHAR(255) NOT NULL,
  added      BIGINT       NOT NULL DEFAULT 0,
  duplicates BIGINT       NOT NULL DEFAULT 0,
  PRIMARY KEY (run_id, quota)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;


ALTER TABLE puzzles MODIFY COLUMN size VARCHAR(32) NOT NULL;

ALTER TABLE daily_puzzles MODIFY COLUMN size VARCHAR(32) NOT NULL;

ALTER TABLE puzzles
  ADD COLUMN tier    VARCHAR(32)   NULL,
  ADD COLUMN hardest VARCHAR(32)   NULL,
  ADD COLUMN layout  VARCHAR(1024) NULL;

ALTER TABLE puzzles ADD KEY by_tier (tier, last_shown);

CREATE TABLE tiers (
  name       VARCHAR(32)  NOT NULL,
  place      INT          NOT NULL,
  title      VARCHAR(255) CHARACTER SET utf8mb4 COLLATE utf8mb4_bin NOT NULL,
  size       VARCHAR(32)  NOT NULL,
  level      VARCHAR(16)  NULL,
  symmetry   VARCHAR(16)  NULL,
  min_rating DECIMAL(3,1) NULL,
  max_rating DECIMAL(3,1) NULL,
  min_clues  INT          NULL,
  max_clues  INT          NULL,
  min_effort INT          NULL,
  max_effort INT          NULL,
  hardest    VARCHAR(32)  NULL,
  PRIMARY KEY (name)
) ENGINE=InnoDB DEFAULT CHARSET=ascii COLLATE=ascii_bin;

CREATE TABLE tier_sorting (
  id        INT    NOT NULL,
  edition   BIGINT NOT NULL,
  sorted_to BIGINT NOT NULL,
  PRIMARY KEY (id)
) ENGINE=InnoDB DEFAULT CHARSET=ascii COLLATE=ascii_bin;

CREATE TABLE takes (
  id        BIGINT      NOT NULL AUTO_INCREMENT,
  puzzle_id BIGINT      NOT NULL,
  taken_at  DATETIME(6) NOT NULL,
  taker     VARCHAR(64) NOT NULL,
  PRIMARY KEY (id),
  KEY by_time (taken_at, puzzle_id)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;

CREATE TABLE series (
  name       VARCHAR(32)  NOT NULL,
  title      VARCHAR(255) CHARACTER SET utf8mb4 COLLATE utf8mb4_bin NOT NULL,
  zone       VARCHAR(64)  NOT NULL,
  days_ahead INT          NOT NULL,
  week       VARCHAR(255) NOT NULL,
  ended      BOOLEAN      NOT NULL DEFAULT FALSE,
  PRIMARY KEY (name)
) ENGINE=InnoDB DEFAULT CHARSET=ascii COLLATE=ascii_bin;

CREATE TABLE bookings (
  series    VARCHAR(32) NOT NULL,
  day       DATE        NOT NULL,
  puzzle_id BIGINT      NOT NULL,
  booked_at DATETIME(6) NOT NULL,
  PRIMARY KEY (series, day),
  UNIQUE KEY by_puzzle (puzzle_id)
) ENGINE=InnoDB DEFAULT CHARSET=ascii COLLATE=ascii_bin;

CREATE TABLE withdrawals (
  puzzle_id    BIGINT      NOT NULL,
  withdrawn_at DATETIME(6) NOT NULL,
  last_shown   DATETIME(6) NULL,
  series       VARCHAR(32) NULL,
  day          DATE        NULL,
  booked_at    DATETIME(6) NULL,
  PRIMARY KEY (puzzle_id)
) ENGINE=InnoDB DEFAULT CHARSET=ascii COLLATE=ascii_bin;

CREATE OR REPLACE SQL SECURITY INVOKER VIEW stock AS
SELECT size, level, symmetry, COUNT(*) AS total, COUNT(*) - COUNT(last_shown) AS unshown
  FROM puzzles
 WHERE last_shown IS NULL OR last_shown < '9999-12-31'
 GROUP BY size, level, symmetry;

CREATE SQL SECURITY INVOKER VIEW tier_stock AS
SELECT t.name AS tier, COUNT(p.id) AS total, COUNT(p.id) - COUNT(p.last_shown) AS unshown
  FROM tiers AS t
       LEFT JOIN puzzles AS p
         ON p.tier = t.name AND (p.last_shown IS NULL OR p.last_shown < '9999-12-31')
 GROUP BY t.name;

DELIMITER //
CREATE PROCEDURE take_internal(IN p_tier VARCHAR(64) CHARACTER SET ascii COLLATE ascii_bin,
                               IN p_size VARCHAR(64) CHARACTER SET ascii COLLATE ascii_bin,
                               IN p_level VARCHAR(64) CHARACTER SET ascii COLLATE ascii_bin,
                               IN p_symmetry VARCHAR(64) CHARACTER SET ascii COLLATE ascii_bin,
                               IN p_count BIGINT,
                               IN p_taker VARCHAR(64) CHARACTER SET utf8mb4,
                               IN p_fresh BOOLEAN,
                               OUT p_taken LONGTEXT CHARACTER SET utf8mb4)
  MODIFIES SQL DATA SQL SECURITY INVOKER
BEGIN
  DECLARE v_levels VARCHAR(255) CHARACTER SET ascii COLLATE ascii_bin
    DEFAULT 'very-easy,easy,medium,hard,difficult';
  DECLARE v_symmetries VARCHAR(255) CHARACTER SET ascii COLLATE ascii_bin
    DEFAULT 'none,rotate180,mirror-xy,mirror-x,mirror-y,rotate90,diagonal';
  DECLARE v_held DATETIME(6) DEFAULT '9999-01-01';
  DECLARE v_caller VARCHAR(16) CHARACTER SET ascii
    DEFAULT IF(p_tier IS NULL, 'take_puzzles', 'take_tier');
  DECLARE v_level, v_symmetry, v_message VARCHAR(255) CHARACTER SET ascii COLLATE ascii_bin;
  DECLARE v_heads, v_future, v_group LONGTEXT CHARACTER SET utf8mb4;
  DECLARE v_need, v_window, v_shown, v_i, v_tries INT DEFAULT 0;
  DECLARE v_spare INT DEFAULT 32;
  DECLARE v_wait, v_missed, v_missed_unshown, v_reused, v_done BOOLEAN DEFAULT FALSE;
  DECLARE v_id, v_locked BIGINT;
  DECLARE v_now DATETIME(6);
  DECLARE v_seen, v_found VARCHAR(26) CHARACTER SET ascii COLLATE ascii_bin;
  DECLARE CONTINUE HANDLER FOR NOT FOUND SET v_locked = NULL;

  IF FIND_IN_SET(p_level, v_levels) = 0 THEN
    SIGNAL SQLSTATE '45000' SET MESSAGE_TEXT =
      'take_puzzles: level must be very-easy, easy, medium, hard, difficult or NULL';
  ELSEIF FIND_IN_SET(p_symmetry, v_symmetries) = 0 THEN
    SIGNAL SQLSTATE '45000' SET MESSAGE_TEXT =
      'take_puzzles: symmetry must be none, rotate180, mirror-xy, mirror-x, mirror-y, rotate90, diagonal or NULL';
  ELSEIF p_count IS NULL OR p_count NOT BETWEEN 1 AND 10000 THEN
    SET v_message = CONCAT(v_caller, ': count must be from 1 to 10000');
    SIGNAL SQLSTATE '45000' SET MESSAGE_TEXT = v_message;
  END IF;

  WHILE NOT v_done DO
    SET v_tries = v_tries + 1;
    IF v_tries > 200 THEN
      SET v_message = CONCAT(v_caller, ': other clients keep getting in the way; try again');
      SIGNAL SQLSTATE '40001' SET MYSQL_ERRNO = 1213, MESSAGE_TEXT = v_message;
    END IF;
    SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
    BEGIN
      DECLARE c_heads CURSOR FOR
        SELECT id, seen
          FROM (SELECT id, seen
                  FROM JSON_TABLE(v_heads, '$[*]' COLUMNS (
                         id BIGINT PATH '$[0]',
                         seen VARCHAR(26) CHARACTER SET ascii PATH '$[1]')) AS listed
                 ORDER BY seen, id LIMIT v_window) AS heads
         ORDER BY IF(v_wait, id, 0), seen, id;
      DECLARE c_future CURSOR FOR
        SELECT id, seen
          FROM JSON_TABLE(v_future, '$[*]' COLUMNS (
                 id BIGINT PATH '$[0]', seen VARCHAR(26) CHARACTER SET ascii PATH '$[1]')) AS listed
         ORDER BY id;
      DECLARE EXIT HANDLER FOR 1213 BEGIN
        ROLLBACK AND NO CHAIN NO RELEASE;
        DO SLEEP(RAND() * LEAST(v_tries, 50) / 1000);
      END;
      DECLARE EXIT HANDLER FOR 1260, 1301 BEGIN
        ROLLBACK AND NO CHAIN NO RELEASE;
        SET v_message =
          CONCAT(v_caller, ': take fewer, or raise group_concat_max_len and max_allowed_packet');
        SIGNAL SQLSTATE '45000' SET MESSAGE_TEXT = v_message;
      END;
      DECLARE EXIT HANDLER FOR SQLEXCEPTION BEGIN ROLLBACK AND NO CHAIN NO RELEASE; RESIGNAL; END;
      START TRANSACTION;

      SET v_heads = '[]', v_future = '[]', v_window = p_count + IF(v_wait, 0, v_spare), v_i = 0;
      queues: WHILE v_i < IF(p_tier IS NULL, 5 * 7, 1) DO
        SET v_level = SUBSTRING_INDEX(SUBSTRING_INDEX(v_levels, ',', v_i DIV 7 + 1), ',', -1);
        IF p_level <> v_level THEN
          SET v_i = v_i + 7;
          ITERATE queues;
        END IF;
        SET v_symmetry = SUBSTRING_INDEX(v_symmetries, ',', v_i MOD 7 + 1), v_i = v_i + 1;
        SET v_symmetry = SUBSTRING_INDEX(v_symmetry, ',', -1);
        IF p_symmetry <> v_symmetry THEN
          ITERATE queues;
        ELSEIF p_tier IS NULL THEN
          SELECT JSON_ARRAYAGG(JSON_ARRAY(id, COALESCE(CAST(last_shown AS CHAR), ''))),
                 COUNT(last_shown)
            INTO v_group, v_shown
            FROM (SELECT id, last_shown FROM puzzles FORCE INDEX (by_kind)
                   WHERE size = p_size AND level = v_level AND symmetry = v_symmetry
                   ORDER BY last_shown, id LIMIT v_window) AS head
           WHERE last_shown IS NULL OR last_shown < v_held;
        ELSE
          SELECT JSON_ARRAYAGG(JSON_ARRAY(id, COALESCE(CAST(last_shown AS CHAR), ''))),
                 COUNT(last_shown)
            INTO v_group, v_shown
            FROM (SELECT id, last_shown FROM puzzles FORCE INDEX (by_tier) WHERE tier = p_tier
                   ORDER BY last_shown, id LIMIT v_window) AS head
           WHERE last_shown IS NULL OR (last_shown < v_held AND NOT p_fresh);
        END IF;
        IF v_group IS NOT NULL THEN
          SET v_heads = JSON_MERGE_PRESERVE(v_heads, v_group);
        END IF;
        IF v_shown = 0 THEN
          ITERATE queues;
        END IF;

        IF p_tier IS NULL THEN
          SELECT JSON_ARRAYAGG(JSON_ARRAY(id, CAST(last_shown AS CHAR))) INTO v_group
            FROM (SELECT id, last_shown FROM puzzles FORCE INDEX (by_kind)
                   WHERE size = p_size AND level = v_level AND symmetry = v_symmetry
                     AND last_shown > UTC_TIMESTAMP(6) AND last_shown < v_held
                   ORDER BY last_shown, id LIMIT p_count) AS tail;
        ELSE
          SELECT JSON_ARRAYAGG(JSON_ARRAY(id, CAST(last_shown AS CHAR))) INTO v_group
            FROM (SELECT id, last_shown FROM puzzles FORCE INDEX (by_tier)
                   WHERE tier = p_tier AND last_shown > UTC_TIMESTAMP(6) AND last_shown < v_held
                   ORDER BY last_shown, id LIMIT p_count) AS tail;
        END IF;
        IF v_group IS NOT NULL THEN
          SET v_future = JSON_MERGE_PRESERVE(v_future, v_group);
        END IF;
      END WHILE;
      IF p_fresh AND JSON_LENGTH(v_heads) < p_count THEN
        SET v_message = CONCAT(v_caller, ': only ', JSON_LENGTH(v_heads), ' of the ', p_count,
                               ' puzzles are fresh, so none was taken');
        SIGNAL SQLSTATE '45000' SET MESSAGE_TEXT = v_message;
      END IF;

      SET v_need = p_count, p_taken = '', v_missed = FALSE, v_missed_unshown = FALSE,
          v_reused = FALSE, v_now = UTC_TIMESTAMP(6);
      OPEN c_heads;
      claim: WHILE v_need > 0 DO
        SET v_id = NULL;
        FETCH c_heads INTO v_id, v_seen;
        IF v_id IS NULL OR (v_missed_unshown AND (v_wait OR v_seen <> '')) THEN
          LEAVE claim;
        END IF;
        IF v_wait THEN
          SELECT IF(p_tier IS NULL OR tier = p_tier, id, NULL),
                 COALESCE(CAST(last_shown AS CHAR), '')
            INTO v_locked, v_found FROM puzzles WHERE id = v_id FOR UPDATE;
        ELSE
          SELECT IF(p_tier IS NULL OR tier = p_tier, id, NULL),
                 COALESCE(CAST(last_shown AS CHAR), '')
            INTO v_locked, v_found FROM puzzles WHERE id = v_id FOR UPDATE SKIP LOCKED;
        END IF;
        IF v_locked IS NOT NULL
           AND (v_found = v_seen OR (v_wait AND v_seen <> '' AND v_found < '9999')) THEN
          UPDATE puzzles SET last_shown = v_now, times_shown = times_shown + 1 WHERE id = v_id;
          SET p_taken = CONCAT(p_taken, ',', JSON_ARRAY(v_id, v_seen)), v_need = v_need - 1,
              v_reused = v_reused OR v_seen <> '';
        ELSE
          SET v_missed = TRUE, v_missed_unshown = v_missed_unshown OR v_seen = '';
        END IF;
      END WHILE;
      CLOSE c_heads;

      IF v_need = 0 OR NOT v_missed THEN
        IF v_reused AND v_future <> '[]' THEN
          OPEN c_future;
          set_back: LOOP
            SET v_id = NULL;
            FETCH c_future INTO v_id, v_seen;
            IF v_id IS NULL THEN
              LEAVE set_back;
            END IF;
            UPDATE puzzles SET last_shown = v_now - INTERVAL 1 MICROSECOND
             WHERE id = v_id AND last_shown = v_seen AND last_shown > UTC_TIMESTAMP(6);
          END LOOP;
          CLOSE c_future;
        END IF;
        SET p_taken = CONCAT('[', SUBSTRING(p_taken, 2), ']');
        INSERT INTO takes (puzzle_id, taken_at, taker)
        SELECT id, v_now, p_taker
          FROM JSON_TABLE(p_taken, '$[*]' COLUMNS (id BIGINT PATH '$[0]')) AS taken;
        COMMIT AND NO CHAIN NO RELEASE;
        SET v_done = TRUE;
      ELSE
        ROLLBACK AND NO CHAIN NO RELEASE;
        IF NOT v_wait AND v_id IS NULL AND v_seen = '' AND v_spare < 2048
           AND JSON_LENGTH(v_heads) >= v_window THEN
          SET v_spare = v_spare * 4;
        ELSE
          SET v_wait = NOT v_wait;
        END IF;
      END IF;
    END;
  END WHILE;
END//

CREATE PROCEDURE take_puzzles(IN p_size VARCHAR(64) CHARACTER SET ascii COLLATE ascii_bin,
                              IN p_level VARCHAR(64) CHARACTER SET ascii COLLATE ascii_bin,
                              IN p_symmetry VARCHAR(64) CHARACTER SET ascii COLLATE ascii_bin,
                              IN p_count BIGINT)
  MODIFIES SQL DATA SQL SECURITY DEFINER
BEGIN
  DECLARE v_taken LONGTEXT CHARACTER SET utf8mb4;

  IF p_size REGEXP '^[0-9]+(:|$)' THEN
    SET p_size = CONCAT(SUBSTRING_INDEX(p_size, ':', 1), 'x', p_size);
  ELSEIF p_size REGEXP '^(jigsaw|killer|windoku|x)(:|$)' THEN
    SET p_size = CONCAT('9x9:', p_size);
  END IF;
  IF p_size IS NULL OR p_size NOT REGEXP
     '^([0-9]+x[0-9]+(:[0-9]+x[0-9]+)?(:jigsaw)?(:killer)?(:windoku)?(:x)?|twin|samurai)$' THEN
    SIGNAL SQLSTATE '45000' SET MESSAGE_TEXT =
      'take_puzzles: size must be a name such as 9x9, 6x6:3x2, twin, killer or 9x9:jigsaw:killer';
  END IF;

  CALL take_internal(NULL, p_size, p_level, p_symmetry, p_count, 'sql', FALSE, v_taken);
  IF p_size REGEXP 'jigsaw|killer' THEN
    SELECT p.id, size, symmetry, level, rating, rating_is_lower_bound, effort, clues, puzzle,
           solution, created_at, last_shown, times_shown, layout
      FROM JSON_TABLE(v_taken, '$[*]' COLUMNS (
             id BIGINT PATH '$[0]', seen VARCHAR(26) CHARACTER SET ascii PATH '$[1]')) AS taken
           STRAIGHT_JOIN puzzles AS p ON p.id = taken.id
     ORDER BY taken.seen, taken.id;
  ELSE
    SELECT p.id, size, symmetry, level, rating, rating_is_lower_bound, effort, clues, puzzle,
           solution, created_at, last_shown, times_shown
      FROM JSON_TABLE(v_taken, '$[*]' COLUMNS (
             id BIGINT PATH '$[0]', seen VARCHAR(26) CHARACTER SET ascii PATH '$[1]')) AS taken
           STRAIGHT_JOIN puzzles AS p ON p.id = taken.id
     ORDER BY taken.seen, taken.id;
  END IF;
  COMMIT AND NO CHAIN NO RELEASE;
END//

CREATE PROCEDURE take_tier(IN p_tier VARCHAR(255) CHARACTER SET ascii COLLATE ascii_bin,
                           IN p_count BIGINT,
                           IN p_taker TEXT CHARACTER SET utf8mb4,
                           IN p_fresh BOOLEAN)
  MODIFIES SQL DATA SQL SECURITY DEFINER
BEGIN
  DECLARE v_size, v_message VARCHAR(255) CHARACTER SET ascii COLLATE ascii_bin;
  DECLARE v_taken LONGTEXT CHARACTER SET utf8mb4;

  IF CHAR_LENGTH(p_taker) > 64 OR TRIM(p_taker) = '' OR p_taker REGEXP '[[:cntrl:]]' THEN
    SIGNAL SQLSTATE '45000' SET MESSAGE_TEXT =
      'take_tier: taker must be NULL, or 1 to 64 characters, not all spaces and with no control characters';
  ELSEIF p_fresh IS NULL THEN
    SIGNAL SQLSTATE '45000' SET MESSAGE_TEXT = 'take_tier: fresh must be TRUE or FALSE';
  END IF;
  SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
  SET p_tier = LOWER(p_tier);
  SELECT MAX(size) INTO v_size FROM tiers WHERE name = p_tier;
  COMMIT AND NO CHAIN NO RELEASE;
  IF v_size IS NULL THEN
    SET v_message = CONCAT('take_tier: there is no tier ', QUOTE(LEFT(p_tier, 32)),
                           '; view tier_stock lists them');
    SIGNAL SQLSTATE '45000' SET MESSAGE_TEXT = v_message;
  END IF;

  CALL take_internal(p_tier, NULL, NULL, NULL, p_count, COALESCE(p_taker, 'sql'), p_fresh, v_taken);
  IF v_size REGEXP 'jigsaw|killer' THEN
    SELECT p.id, size, symmetry, level, rating, rating_is_lower_bound, effort, clues, puzzle,
           solution, created_at, last_shown, times_shown, tier, hardest, layout
      FROM JSON_TABLE(v_taken, '$[*]' COLUMNS (
             id BIGINT PATH '$[0]', seen VARCHAR(26) CHARACTER SET ascii PATH '$[1]')) AS taken
           STRAIGHT_JOIN puzzles AS p ON p.id = taken.id
     ORDER BY taken.seen, taken.id;
  ELSE
    SELECT p.id, size, symmetry, level, rating, rating_is_lower_bound, effort, clues, puzzle,
           solution, created_at, last_shown, times_shown, tier, hardest
      FROM JSON_TABLE(v_taken, '$[*]' COLUMNS (
             id BIGINT PATH '$[0]', seen VARCHAR(26) CHARACTER SET ascii PATH '$[1]')) AS taken
           STRAIGHT_JOIN puzzles AS p ON p.id = taken.id
     ORDER BY taken.seen, taken.id;
  END IF;
  COMMIT AND NO CHAIN NO RELEASE;
END//
DELIMITER ;

SET NAMES utf8mb4;
INSERT INTO bookings (series, day, puzzle_id, booked_at) VALUES
('gazette','2026-12-31',1,'2026-12-31 06:13:49.179928'),
('gazette','2027-01-01',2,'2026-12-31 06:13:49.186192'),
('gazette','2027-01-02',4,'2026-12-31 06:13:49.847681');
INSERT INTO daily_puzzles (size, level, day, puzzle_id) VALUES
('9x9','very-easy','2026-12-31',5);
INSERT INTO puzzles (id, size, symmetry, level, rating, rating_is_lower_bound, effort, clues, puzzle, solution, fingerprint, run_id, created_at, last_shown, times_shown, tier, hardest, layout) VALUES
(1,'9x9','rotate180','very-easy',1.2,0,183,38,'7.1.65.....28..1.585.1396..47.5.....9.6...5.7.....7.19..7926.543.9..87.....71.8.6','731265948692874135854139672478591263916342587523687419187926354369458721245713896',x'8b995fbab49a7986347f7f71687f641e',1,'2026-12-31 06:13:49.175473','9999-01-01 00:00:00',1,'gentle','hidden-single',NULL),
(2,'9x9','rotate180','very-easy',1.2,0,177,40,'..75.12....6..719.2.846..37.7.6..8.2..38.29..1.2..5.4.73..286.9.293..7....17.64..','397581264546237198218469537975643812463812975182975346734128659629354781851796423',x'cb460f41634dbd02b91c4cc93a06c53c',1,'2026-12-31 06:13:49.175473','9999-01-01 00:00:00',1,'gentle','hidden-single',NULL),
(3,'9x9','rotate180','very-easy',1.2,0,162,45,'3246.71.9..1..27.6..58..243948....32..2.8.9..53....871687..93..4.97..6..2.35.8497','324657189891432756765891243948176532172385964536924871687249315459713628213568497',x'ecd1a8b1af04b5ef05e1ed40ff56ca91',1,'2026-12-31 06:13:49.175473','9999-12-31 00:00:00',1,'gentle','hidden-single',NULL),
(4,'9x9','rotate180','very-easy',1.2,0,192,38,'...5.26...29.8.17.5...17.323.6.25..7...9.1...2..74.5.697.13...8.32.5.76...42.8...','713592684629384175548617932396825417457961823281743596975136248832459761164278359',x'267b80075dc25a73bf694f09b6ef9c22',1,'2026-12-31 06:13:49.455323','9999-01-01 00:00:00',1,'gentle','hidden-single',NULL),
(5,'9x9','rotate180','very-easy',1.2,0,169,41,'..813759..72...8.1......64..845..37.935.7.164.67..428..56......8.9...41..136429..','648137592572469831391825647284516379935278164167394285456981723829753416713642958',x'2caa97962adea2d7f78bbc3db4a76cff',1,'2026-12-31 06:13:49.455323','2026-12-31 06:13:50.022124',1,'gentle','hidden-single',NULL),
(6,'9x9','rotate180','difficult',4.2,0,770,28,'.....5..6.6314..7.4....63...5....2....76.45....8....1...43....5.8..6273.9..5.....','872935146563148972419726358651873294297614583348259617724391865185462739936587421',x'60a1d4fff7721981c6e4d307de85b72e',1,'2026-12-31 06:13:49.469578','2026-12-31 06:13:49.697784',1,'wings','xy-wing',NULL),
(7,'9x9','rotate180','difficult',4.2,0,785,27,'..43.8..9.26.1.4.......4..83.........58.9.61.........24..5.......3.6.95.5..8.13..','714328569826915437935674128341286795258497613679153842467539281183762954592841376',x'713de6bb096f928ea17525e6dfc1f369',1,'2026-12-31 06:13:49.469578',NULL,0,'wings','xy-wing',NULL),
(8,'9x9','rotate180','easy',2.3,0,544,26,'6......294.913.....5.....1.3..6...8....7.8....6...4..1.3.....6.....491.254......7','617485329429136758853972416374691285195728643268354971932817564786549132541263897',x'7dd51e89dbde1325417fb1ade397616c',1,'2026-12-31 06:13:49.505771',NULL,0,NULL,'naked-single',NULL),
(9,'4x4:killer','rotate180','very-easy',NULL,0,NULL,4,'.....2.12.3.....','1423324121344312',x'a73b4b0651efa4e8dd652c379e53b98e',1,'2026-12-31 06:13:49.517600',NULL,0,NULL,NULL,'8:r1c1r1c2r2c1/6:r1c3r1c4r2c4/6:r2c2r2c3/9:r3c1r4c1r4c2/4:r3c2r3c3/7:r3c4r4c3r4c4'),
(10,'6x6:jigsaw','rotate180','easy',1.5,0,NULL,10,'..1.......26.4..1..3..4.12.......1..','251634314526642315536241125463463152',x'55a4957b6e3ff1b1504272717594edb2',1,'2026-12-31 06:13:49.543480',NULL,0,NULL,'hidden-single','122223112333112334155644555644566664');
INSERT INTO quotas (name, remaining, met_at, updated_at) VALUES
('unshown 4x4:killer any rotate180',0,'2026-12-31 06:13:49.136117','2026-12-31 06:13:49.592890'),
('unshown 6x6:jigsaw any rotate180',0,'2026-12-31 06:13:49.136117','2026-12-31 06:13:49.599434'),
('unshown 9x9 any rotate180 effort=400-600 hardest=naked-single',0,'2026-12-31 06:13:49.136117','2026-12-31 06:13:49.577588'),
('unshown tier=gentle any any',0,'2026-12-31 06:13:49.136117','2026-12-31 06:13:49.550149'),
('unshown tier=gentle any any series=1',0,'2026-12-31 06:13:49.136117','2026-12-31 06:13:49.196956'),
('unshown tier=wings any any',0,'2026-12-31 06:13:49.136117','2026-12-31 06:13:49.587975');
INSERT INTO runs (id, started_at, ended_at, outcome, added, duplicates, version, host, seed, plan, message, lease_until, token) VALUES
(1,'2026-12-31 06:13:49.136117','2026-12-31 06:13:49.614911','done',10,0,'1.1.0','generator',1,'plan.conf',NULL,'2026-12-31 06:13:49.614921',6058394947755769871);
INSERT INTO run_quotas (run_id, quota, added, duplicates) VALUES
(1,'unshown 4x4:killer any rotate180',1,0),
(1,'unshown 6x6:jigsaw any rotate180',1,0),
(1,'unshown 9x9 any rotate180 effort=400-600 hardest=naked-single',1,0),
(1,'unshown tier=gentle any any',2,0),
(1,'unshown tier=gentle any any series=1',3,0),
(1,'unshown tier=wings any any',2,0);
INSERT INTO schema_migrations (version, applied_at) VALUES
(1,'2026-12-31 06:13:49.131872'),
(2,'2026-12-31 06:13:49.131872');
INSERT INTO series (name, title, zone, days_ahead, week, ended) VALUES
('gazette','Das Rätselblatt','Europe/Berlin',2,'gentle,gentle,gentle,gentle,gentle,gentle,gentle',0);
INSERT INTO takes (id, puzzle_id, taken_at, taker) VALUES
(1,1,'2026-12-31 06:13:49.179928','gazette'),
(2,2,'2026-12-31 06:13:49.186192','gazette'),
(3,3,'2026-12-31 06:13:49.196498','gazette'),
(4,6,'2026-12-31 06:13:49.697784','Écho'),
(5,4,'2026-12-31 06:13:49.847681','gazette'),
(6,5,'2026-12-31 06:13:50.021334','site');
INSERT INTO tiers (name, place, title, size, level, symmetry, min_rating, max_rating, min_clues, max_clues, min_effort, max_effort, hardest) VALUES
('gentle',1,'Gentle','9x9','very-easy',NULL,NULL,NULL,36,45,100,300,NULL),
('wings',2,'wings','9x9',NULL,NULL,4.2,4.4,NULL,NULL,NULL,NULL,'xy-wing');
INSERT INTO tier_sorting (id, edition, sorted_to) VALUES
(1,2067137135099853979,10);
INSERT INTO withdrawals (puzzle_id, withdrawn_at, last_shown, series, day, booked_at) VALUES
(3,'2026-12-31 06:13:49.834684','9999-01-01 00:00:00','gazette','2027-01-02','2026-12-31 06:13:49.196498');
