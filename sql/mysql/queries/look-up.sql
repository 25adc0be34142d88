-- One puzzle by its printed number, without marking it as shown:
--   mariadb --init-command="SET @id = 1234" sudoku < look-up.sql
SELECT id, size, level, symmetry, rating, rating_is_lower_bound, effort, clues, puzzle, solution,
       created_at, last_shown, times_shown
  FROM puzzles
 WHERE id = @id;
