-- One puzzle by its printed number, without marking it as shown:
--   sqlite3 -cmd ".parameter set @id 1234" bank.sqlite < look-up.sql
SELECT id, size, level, symmetry, rating, rating_is_lower_bound, effort, clues, puzzle, solution,
       created_at, last_shown, times_shown
  FROM puzzles
 WHERE id = @id;
