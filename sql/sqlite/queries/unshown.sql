-- Never-shown puzzles of each kind, scarcest first.
SELECT size, level, symmetry, unshown, total
  FROM stock
 ORDER BY unshown, size, level, symmetry;
