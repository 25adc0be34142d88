// The record of each run, and its lease.
#include <unistd.h>

#include "base/util.h"
#include "runtime/system.h"
#include "store/steps.h"

// Cluster nodes' clocks differ a little.
enum { LEASE_TOLERANCE_SECONDS = 5 };

// A run whose lease has expired may only be frozen, and add more when it wakes.
static const utc_time longest_freeze = (utc_time)24 * 3600 * UTC_SECOND;

void sql_add_lease_is_ahead(struct store *store) {
    sql_add(store, "(lease_until > ");
    sql_add(store, store->driver->lease_end, LEASE_TOLERANCE_SECONDS);
    sql_add(store, " AND (ended_at IS NOT NULL OR lease_until > ");
    sql_add(store, store->driver->lease_end, STORE_MAX_LEASE_SECONDS + LEASE_TOLERANCE_SECONDS);
    sql_add(store, "))");
}

// Such a lease would seem to overlap every run until its time came. It reads before it writes, so
// that it seldom locks the leases of live runs.
static bs_status end_leases_ahead(struct store *store, bs_error *error) {
    int64_t count = 0;
    sql_add(store, "SELECT COUNT(*) FROM runs WHERE ");
    sql_add_lease_is_ahead(store);
    BS_TRY(sql_read_numbers(store, &count, 1, error));
    if (count == 0) {
        return BS_OK;
    }
    sql_add(store, "UPDATE runs SET lease_until = %s WHERE ", sql_time(UTC_SECOND).text);
    sql_add_lease_is_ahead(store);
    return sql_run(store, error);
}

// COUNT keeps SQLite on the index of outcomes, which passes over all the runs that ended.
static bs_status find_horizon(struct store *store, struct store_run *run, bs_error *error) {
    utc_time oldest = UTC_NEVER;
    sql_add(store,
            "SELECT MIN(lease_until), COUNT(*) FROM runs "
            "WHERE outcome = 'abandoned' AND lease_until > %s",
            sql_time(run->leased_at - longest_freeze).text);
    BS_TRY(sql_read_time(store, &oldest, error));
    oldest = oldest == UTC_NEVER ? run->leased_at : BS_MIN(oldest, run->leased_at);
    // The margin is for a run whose end is still on its way to being committed.
    run->horizon = oldest - (utc_time)STORE_MAX_LEASE_SECONDS * UTC_SECOND;
    return BS_OK;
}

// A run's own times are on its host's clock, as its schedule is. Only leases use the database's.
static bs_status begin_run(struct store *store, void *context, bs_error *error) {
    struct store_run *run = context;
    BS_TRY(sql_read_now(store, &run->leased_at, error));
    BS_TRY(end_leases_ahead(store, error));
    sql_add(store,
            "UPDATE runs SET outcome = 'abandoned' WHERE outcome = 'running' AND lease_until < %s",
            sql_time(run->leased_at).text);
    BS_TRY(sql_run(store, error));
    BS_TRY(find_horizon(store, run, error));

    char host[256] = "";
    gethostname(host, sizeof host - 1);
    sql_add(store,
            "INSERT INTO runs (started_at, version, seed, token, lease_until, host, plan) "
            "VALUES (%s, '" BSUDOKU_VERSION "', '%" PRIu64 "', %" PRId64 ", ",
            sql_time(run->started_at).text, run->seed, (int64_t)run->token);
    sql_add(store, store->driver->lease_end, run->lease_seconds);
    sql_add(store, ", ");
    sql_add_text(store, host);
    sql_add(store, ", ");
    sql_add_text(store, run->plan);
    sql_add(store, ")%s token = token", store->driver->or_set);
    BS_TRY(sql_run(store, error));

    // The token finds the row even if an earlier try made it.
    sql_add(store, "SELECT id FROM runs WHERE token = %" PRId64, (int64_t)run->token);
    return sql_read_numbers(store, &run->id, 1, error);
}

bs_status store_run_begin(struct store *store, struct store_run *run, bs_error *error) {
    if (run->token == 0) {
        run->token = bs_random_next(&store->jitter) >> 1 | 1;
        run->started_at = utc_now();
    }
    return store_transact(store, begin_run, run, error);
}

bs_status extend_lease(struct store *store, const struct store_run *run, int64_t added,
                       int64_t duplicates, bs_error *error) {
    sql_add(store,
            "UPDATE runs SET outcome = 'running', added = added + %" PRId64
            ", duplicates = duplicates + %" PRId64 ", lease_until = ",
            added, duplicates);
    sql_add(store, store->driver->lease_end, run->lease_seconds);
    sql_add(store, " WHERE id = %" PRId64, run->id);
    return sql_run(store, error);
}

static bs_status renew(struct store *store, void *run, bs_error *error) {
    return extend_lease(store, run, 0, 0, error);
}

bs_status store_run_renew(struct store *store, struct store_run *run, bs_error *error) {
    return store_attempt(store, renew, run, error);
}

struct ending {
    const struct store_run *run;
    enum store_run_outcome outcome;
    const char *message;
};

static bs_status end_run(struct store *store, void *context, bs_error *error) {
    static const char *const names[] = {"done", "short", "stopped", "failed"};
    const struct ending *ending = context;
    sql_add(store,
            "UPDATE runs SET ended_at = %s, lease_until = " SQL_NOW ", outcome = '%s', message = ",
            sql_time(utc_now()).text, names[ending->outcome]);
    sql_add_text(store, ending->message);
    sql_add(store, " WHERE id = %" PRId64, ending->run->id);
    return sql_run(store, error);
}

bs_status store_run_end(struct store *store, const struct store_run *run,
                        enum store_run_outcome outcome, const char *message, bs_error *error) {
    return store_attempt(store, end_run, &(struct ending){run, outcome, message}, error);
}
