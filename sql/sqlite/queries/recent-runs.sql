-- The last 20 runs, newest first. Table run_quotas has each run's counts by kind.
SELECT id, started_at,
       CAST((julianday(ended_at) - julianday(started_at)) * 86400 AS INTEGER) AS seconds,
       outcome, added, duplicates, host, version, seed, message
  FROM runs
 ORDER BY id DESC
 LIMIT 20;
