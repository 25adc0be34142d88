-- The last 20 runs, newest first. Table run_quotas has each run's counts by kind.
SELECT id, started_at,
       TIMESTAMPDIFF(SECOND, started_at, ended_at) AS seconds,
       outcome, added, duplicates, host, version, seed, message
  FROM runs
 ORDER BY id DESC
 LIMIT 20;
