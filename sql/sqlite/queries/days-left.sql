-- How many days each kind's unshown puzzles will last at the rate of the past week, soonest first.
-- A puzzle counts as used if it was taken only once and last seen in that week, so views of older
-- puzzles make the estimate cautious. days_left is NULL for a kind that nobody took.
SELECT size, level, symmetry, unshown,
       ROUND(used / 7.0, 1) AS used_per_day,
       ROUND(unshown * 7.0 / NULLIF(used, 0), 1) AS days_left
  FROM (SELECT size, level, symmetry,
               COUNT(*) - COUNT(last_shown) AS unshown,
               COUNT(CASE WHEN times_shown = 1 AND last_shown >= datetime('now', '-7 days')
                          THEN 1 END) AS used
          FROM puzzles
         GROUP BY size, level, symmetry) AS kinds
 ORDER BY used = 0, days_left;
