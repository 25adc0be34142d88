-- A small bank as release 1.0.0 left it. Never edit it: later releases must migrate it.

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

DELIMITER //
CREATE PROCEDURE take_puzzles(IN p_size VARCHAR(64) CHARACTER SET ascii COLLATE ascii_bin,
                              IN p_level VARCHAR(64) CHARACTER SET ascii COLLATE ascii_bin,
                              IN p_symmetry VARCHAR(64) CHARACTER SET ascii COLLATE ascii_bin,
                              IN p_count BIGINT)
  MODIFIES SQL DATA SQL SECURITY DEFINER
BEGIN
  DECLARE v_levels VARCHAR(255) CHARACTER SET ascii COLLATE ascii_bin
    DEFAULT 'very-easy,easy,medium,hard,difficult';
  DECLARE v_symmetries VARCHAR(255) CHARACTER SET ascii COLLATE ascii_bin
    DEFAULT 'none,rotate180,mirror-xy,mirror-x,mirror-y,rotate90,diagonal';
  DECLARE v_level, v_symmetry VARCHAR(255) CHARACTER SET ascii COLLATE ascii_bin;
  DECLARE v_heads, v_group, v_taken LONGTEXT CHARACTER SET utf8mb4;
  DECLARE v_need, v_window, v_i, v_tries INT DEFAULT 0;
  DECLARE v_spare INT DEFAULT 32;
  DECLARE v_wait, v_missed, v_missed_unshown, v_done BOOLEAN DEFAULT FALSE;
  DECLARE v_id, v_locked BIGINT;
  DECLARE v_now DATETIME(6);
  DECLARE v_seen, v_found VARCHAR(26) CHARACTER SET ascii COLLATE ascii_bin;
  DECLARE CONTINUE HANDLER FOR NOT FOUND SET v_locked = NULL;

  IF p_size REGEXP '^[0-9]+$' THEN
    SET p_size = CONCAT(p_size, 'x', p_size);
  END IF;
  IF p_size IS NULL OR p_size NOT REGEXP '^([0-9]+x[0-9]+(:[0-9]+x[0-9]+)?|twin)$' THEN
    SIGNAL SQLSTATE '45000' SET MESSAGE_TEXT =
      'take_puzzles: size must be a name such as 9x9, 6x6:3x2 or twin';
  ELSEIF FIND_IN_SET(p_level, v_levels) = 0 THEN
    SIGNAL SQLSTATE '45000' SET MESSAGE_TEXT =
      'take_puzzles: level must be very-easy, easy, medium, hard, difficult or NULL';
  ELSEIF FIND_IN_SET(p_symmetry, v_symmetries) = 0 THEN
    SIGNAL SQLSTATE '45000' SET MESSAGE_TEXT =
      'take_puzzles: symmetry must be none, rotate180, mirror-xy, mirror-x, mirror-y, rotate90, diagonal or NULL';
  ELSEIF p_count IS NULL OR p_count NOT BETWEEN 1 AND 10000 THEN
    SIGNAL SQLSTATE '45000' SET MESSAGE_TEXT = 'take_puzzles: count must be from 1 to 10000';
  END IF;

  WHILE NOT v_done DO
    SET v_tries = v_tries + 1;
    IF v_tries > 200 THEN
      SIGNAL SQLSTATE '40001' SET MYSQL_ERRNO = 1213, MESSAGE_TEXT =
        'take_puzzles: other clients keep getting in the way; try again';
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
      DECLARE EXIT HANDLER FOR 1213 BEGIN
        ROLLBACK;
        DO SLEEP(RAND() * LEAST(v_tries, 50) / 1000);
      END;
      DECLARE EXIT HANDLER FOR 1260, 1301 BEGIN
        ROLLBACK;
        SIGNAL SQLSTATE '45000' SET MESSAGE_TEXT =
          'take_puzzles: take fewer, or raise group_concat_max_len and max_allowed_packet';
      END;
      DECLARE EXIT HANDLER FOR SQLEXCEPTION BEGIN ROLLBACK; RESIGNAL; END;
      START TRANSACTION;

      SET v_heads = '[]', v_window = p_count + IF(v_wait, 0, v_spare), v_i = 0;
      WHILE v_i < 5 * 7 DO
        SET v_level = SUBSTRING_INDEX(SUBSTRING_INDEX(v_levels, ',', v_i DIV 7 + 1), ',', -1);
        IF p_level <> v_level THEN
          SET v_i = v_i + 7;
        ELSE
          SET v_symmetry = SUBSTRING_INDEX(v_symmetries, ',', v_i MOD 7 + 1), v_i = v_i + 1;
          SET v_symmetry = SUBSTRING_INDEX(v_symmetry, ',', -1);
          IF p_symmetry IS NULL OR p_symmetry = v_symmetry THEN
            SELECT JSON_ARRAYAGG(JSON_ARRAY(id, COALESCE(CAST(last_shown AS CHAR), '')))
              INTO v_group
              FROM (SELECT id, last_shown FROM puzzles FORCE INDEX (by_kind)
                     WHERE size = p_size AND level = v_level AND symmetry = v_symmetry
                     ORDER BY last_shown, id LIMIT v_window) AS head;
            IF v_group IS NOT NULL THEN
              SET v_heads = JSON_MERGE_PRESERVE(v_heads, v_group);
            END IF;
          END IF;
        END IF;
      END WHILE;

      SET v_need = p_count, v_taken = '', v_missed = FALSE, v_missed_unshown = FALSE,
          v_now = UTC_TIMESTAMP(6);
      OPEN c_heads;
      claim: WHILE v_need > 0 DO
        SET v_id = NULL;
        FETCH c_heads INTO v_id, v_seen;
        IF v_id IS NULL OR (v_missed_unshown AND (v_wait OR v_seen <> '')) THEN
          LEAVE claim;
        END IF;
        IF v_wait THEN
          SELECT id, COALESCE(CAST(last_shown AS CHAR), '') INTO v_locked, v_found
            FROM puzzles WHERE id = v_id FOR UPDATE;
        ELSE
          SELECT id, COALESCE(CAST(last_shown AS CHAR), '') INTO v_locked, v_found
            FROM puzzles WHERE id = v_id FOR UPDATE SKIP LOCKED;
        END IF;
        IF v_locked IS NOT NULL AND (v_found = v_seen OR (v_wait AND v_seen <> '')) THEN
          UPDATE puzzles SET last_shown = v_now, times_shown = times_shown + 1 WHERE id = v_id;
          SET v_taken = CONCAT(v_taken, ',', JSON_ARRAY(v_id, v_seen)),
              v_need = v_need - 1;
        ELSE
          SET v_missed = TRUE, v_missed_unshown = v_missed_unshown OR v_seen = '';
        END IF;
      END WHILE;
      CLOSE c_heads;

      IF v_need = 0 OR NOT v_missed THEN
        COMMIT;
        SET v_done = TRUE;
      ELSE
        ROLLBACK;
        IF NOT v_wait AND v_id IS NULL AND v_seen = '' AND v_spare < 2048
           AND JSON_LENGTH(v_heads) >= v_window THEN
          SET v_spare = v_spare * 4;
        ELSE
          SET v_wait = NOT v_wait;
        END IF;
      END IF;
    END;
  END WHILE;

  SELECT p.id, p.size, p.symmetry, p.level, p.rating, p.rating_is_lower_bound, p.effort, p.clues,
         p.puzzle, p.solution, p.created_at, p.last_shown, p.times_shown
    FROM JSON_TABLE(CONCAT('[', SUBSTRING(v_taken, 2), ']'), '$[*]' COLUMNS (
           id BIGINT PATH '$[0]', seen VARCHAR(26) CHARACTER SET ascii PATH '$[1]')) AS taken
         STRAIGHT_JOIN puzzles AS p ON p.id = taken.id
   ORDER BY taken.seen, taken.id;
  COMMIT;
END//
DELIMITER ;

INSERT INTO schema_migrations (version, applied_at) VALUES
(1,'2026-12-25 05:32:49.077985');
INSERT INTO puzzles (id, size, symmetry, level, rating, rating_is_lower_bound, effort, clues, puzzle, solution, fingerprint, run_id, created_at, last_shown, times_shown) VALUES
(1,'9x9','rotate180','easy',2.0,0,593,30,'.3....7..7.9...4.14.67...3.6....3...82.6.9.73...1....6.6...53.79.7...1.2..8....9.','235914768789536421416782935674853219821649573593127846162495387947368152358271694',x'3674791aea91b55a879df51aedb24406',1,'2026-12-25 05:32:49.096948','2026-12-25 05:32:49.284459',1),
(2,'9x9','rotate180','easy',1.5,0,395,25,'..9.874...1..4...3.2......94....5...7...3...5...6....41......6.9...2..5...687.1..','639587421517942683824361579483795216761234895295618734172453968948126357356879142',x'8c7f85f1bbb0ecbb607140a89de27064',1,'2026-12-25 05:32:49.096948',NULL,0),
(3,'9x9','rotate180','easy',1.5,0,311,26,'...3...267.6...8.3..1....5...5.1....6..7.5..1....2.6...5....4..8.3...1.792...6...','589341726746592813231867954475613289692785341318429675157938462863254197924176538',x'c324f0427479ed7111f249b030998650',1,'2026-12-25 05:32:49.096948',NULL,0),
(4,'6x6','rotate180','very-easy',NULL,0,NULL,12,'..6...41.....54.6..3.15.....23...6..','326541415236154362632154561423243615',x'55ddc3225c7bc7c4a05af5de7a37608f',2,'2026-12-25 05:32:49.171137',NULL,0);
INSERT INTO daily_puzzles (size, level, day, puzzle_id) VALUES
('9x9','easy','2026-12-25',1);
INSERT INTO runs (id, started_at, ended_at, outcome, added, duplicates, version, host, seed, plan, message, lease_until, token) VALUES
(1,'2026-12-25 05:32:49.080390','2026-12-25 05:32:49.101426','done',3,0,'1.0.0','generator',1,NULL,NULL,'2026-12-25 05:32:49.101460',7168931889709097207),
(2,'2026-12-25 05:32:49.157423','2026-12-25 05:32:49.176620','done',1,0,'1.0.0','generator',1,NULL,NULL,'2026-12-25 05:32:49.176680',1208341231063495313);
INSERT INTO quotas (name, remaining, met_at, updated_at) VALUES
('9x9 easy rotate180',0,'2026-12-25 02:30:00','2026-12-25 02:30:01');
INSERT INTO run_quotas (run_id, quota, added, duplicates) VALUES
(1,'add 9x9 easy rotate180',3,0),
(2,'add 6x6 any rotate180',1,0);
