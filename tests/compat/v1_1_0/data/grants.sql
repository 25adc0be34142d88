-- The least that each kind of client needs. Create the accounts and migrate the bank first:
--
--   CREATE USER bsudoku_fill IDENTIFIED BY '...';    -- likewise bsudoku_site and bsudoku_reader
--
-- Then run this file in the bank's database: mariadb sudoku < grants.sql
-- `migrate`, `import`, `withdraw` and filling in ratings are left to the database's owner.

-- The generator: fill, daemon and stock. It cannot delete puzzles. It updates them to sort them
-- into tiers and to book them, and to skip a duplicate MariaDB wants the right to update each
-- column that is inserted.
GRANT SELECT, INSERT,
      UPDATE (size, symmetry, level, rating, rating_is_lower_bound, effort, clues, puzzle, solution,
              fingerprint, run_id, created_at, last_shown, times_shown, tier, hardest, layout)
   ON puzzles TO bsudoku_fill;
GRANT SELECT, INSERT, UPDATE ON runs TO bsudoku_fill;
GRANT SELECT, INSERT, UPDATE ON quotas TO bsudoku_fill;
GRANT SELECT, INSERT, UPDATE ON run_quotas TO bsudoku_fill;
GRANT SELECT, INSERT, UPDATE, DELETE ON tiers TO bsudoku_fill;
GRANT SELECT, INSERT, UPDATE ON tier_sorting TO bsudoku_fill;
GRANT SELECT, INSERT, UPDATE, DELETE ON series TO bsudoku_fill;
GRANT SELECT, INSERT, DELETE ON bookings TO bsudoku_fill;
GRANT SELECT, INSERT, DELETE ON takes TO bsudoku_fill;
GRANT SELECT ON withdrawals TO bsudoku_fill;
GRANT SELECT ON stock TO bsudoku_fill;
GRANT SELECT ON tier_stock TO bsudoku_fill;
GRANT SELECT ON schema_migrations TO bsudoku_fill;

-- The site: serve, take, show, pdf and stock. A site that only calls the procedures needs no
-- more than the first two lines.
GRANT EXECUTE ON PROCEDURE take_puzzles TO bsudoku_site;
GRANT EXECUTE ON PROCEDURE take_tier TO bsudoku_site;
GRANT SELECT, UPDATE (last_shown, times_shown) ON puzzles TO bsudoku_site;
GRANT SELECT, INSERT, DELETE ON daily_puzzles TO bsudoku_site;
GRANT SELECT, INSERT, DELETE ON takes TO bsudoku_site;
GRANT SELECT ON tiers TO bsudoku_site;
GRANT SELECT ON tier_sorting TO bsudoku_site;
GRANT SELECT ON series TO bsudoku_site;
GRANT SELECT ON bookings TO bsudoku_site;
GRANT SELECT ON withdrawals TO bsudoku_site;
GRANT SELECT ON stock TO bsudoku_site;
GRANT SELECT ON tier_stock TO bsudoku_site;
GRANT SELECT ON schema_migrations TO bsudoku_site;

-- A read-only DBA or monitor: stock, show, export, check and the queries that only read.
GRANT SELECT ON puzzles TO bsudoku_reader;
GRANT SELECT ON daily_puzzles TO bsudoku_reader;
GRANT SELECT ON runs TO bsudoku_reader;
GRANT SELECT ON quotas TO bsudoku_reader;
GRANT SELECT ON run_quotas TO bsudoku_reader;
GRANT SELECT ON takes TO bsudoku_reader;
GRANT SELECT ON tiers TO bsudoku_reader;
GRANT SELECT ON tier_sorting TO bsudoku_reader;
GRANT SELECT ON series TO bsudoku_reader;
GRANT SELECT ON bookings TO bsudoku_reader;
GRANT SELECT ON withdrawals TO bsudoku_reader;
GRANT SELECT ON stock TO bsudoku_reader;
GRANT SELECT ON tier_stock TO bsudoku_reader;
GRANT SELECT ON schema_migrations TO bsudoku_reader;
