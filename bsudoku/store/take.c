// Taking. Candidates are read without locks and then locked by id, so takers cannot deadlock.
//
// A taker first passes over rows that others hold, which lets many work side by side. If that
// leaves it short, or would make it reuse a puzzle while an unshown one may remain, it starts
// again and waits for the locks. Procedure take_internal in sql/mysql does the same.
//
// A fresh take that waits keeps what it gets and goes on, lowest id first. So it fails only when
// nothing is left, and of two that cannot both be served, one is.
#include <stdlib.h>

#include "base/util.h"
#include "store/rows.h"
#include "store/steps.h"

enum { TAKES_PER_TRANSACTION = 1000, FIRST_SPARES = 32, MAX_WIDENINGS = 3 };

struct pass {
    struct take *take;
    struct candidates candidates;
    int next;      // the first candidate not yet tried
    int batch;     // how many from there are being locked
    bool *claimed; // by candidate
    int claimed_count;
    int *positions; // by candidate: where its record is in `rows`, or -1 if damaged
    int64_t *stamped_ids;
    struct store_records rows;
};

static bs_status claim_row(void *context, const char *const *columns, bs_error *error) {
    struct pass *pass = context;
    struct record record;
    const char *damage = row_to_record(columns, &record);
    int index = pass->next;
    while (pass->candidates.items[index].id != record.id) {
        if (++index == pass->next + pass->batch) {
            return bs_fail(error, BS_FAILED, "table puzzles has an id that is not a whole number");
        }
    }
    // After waiting, a puzzle that was being reused anyway is shared with whoever came first.
    utc_time seen = pass->candidates.items[index].last_shown;
    bool shared = pass->take->waits && seen != UTC_NEVER && record.last_shown < UTC_BOOKED;
    if (record.last_shown != seen && !shared) {
        return BS_OK;
    }
    sql_to_time(columns[RECORD_COLUMN_COUNT], &pass->take->stamp);
    pass->claimed[index] = true;
    pass->claimed_count++;
    // A damaged row is stamped but not given out, so that it cannot block its queue.
    pass->positions[index] = damage ? -1 : pass->rows.count;
    return damage ? BS_OK : bs_list_add(&pass->rows, &record, error);
}

static bs_status lock_batch(struct store *store, struct pass *pass, bs_error *error) {
    sql_add(store, "SELECT %s, " SQL_NOW " FROM puzzles %s WHERE id IN (", record_columns(store),
            store->driver->by_id);
    for (int i = 0; i < pass->batch; i++) {
        sql_add(store, "%s%" PRId64, i ? "," : "", pass->candidates.items[pass->next + i].id);
    }
    sql_add(store, ")%s%s", store->driver->lock, pass->take->waits ? "" : " SKIP LOCKED");
    return sql_read(store, claim_row, pass, error);
}

// Whether the claims can stand: none is out of turn, and they are as many as can be had.
static bool claims_are_fair(const struct pass *pass) {
    bool missed_unshown = false;
    for (int i = 0; i < pass->next; i++) {
        bool unshown = pass->candidates.items[i].last_shown == UTC_NEVER;
        if (pass->claimed[i] && !unshown && missed_unshown) {
            return false;
        }
        missed_unshown |= unshown && !pass->claimed[i];
    }
    return pass->claimed_count == BS_MIN(pass->take->count, pass->candidates.count);
}

static bs_status stamp_claims(struct store *store, const struct pass *pass, bs_error *error) {
    struct take *take = pass->take;
    take->stamp = BS_MAX(take->stamp, take->records->last_stamp); // the clock may be set back
    sql_add(store,
            "UPDATE puzzles %s SET last_shown = %s, times_shown = times_shown + 1 WHERE id IN (",
            store->driver->by_id, sql_time(take->stamp).text);
    for (int i = 0; i < pass->next; i++) {
        if (!pass->claimed[i]) {
            continue;
        }
        sql_add(store, "%s%" PRId64, take->stamped ? "," : "", pass->candidates.items[i].id);
        pass->stamped_ids[take->stamped++] = pass->candidates.items[i].id;
        if (pass->positions[i] >= 0) {
            struct record record = pass->rows.items[pass->positions[i]];
            record_stamp(&record, take->stamp);
            BS_TRY(bs_list_add(take->records, &record, error));
        }
    }
    sql_add(store, ")");
    BS_TRY(sql_run(store, error));
    return ledger_add(store, take->taker.name, take->stamp, pass->stamped_ids, take->stamped,
                      error);
}

static void sql_add_ids(struct store *store, const struct candidates *candidates) {
    for (int i = 0; i < candidates->count; i++) {
        sql_add(store, "%s%" PRId64, i ? "," : " WHERE id IN (", candidates->items[i].id);
    }
    sql_add(store, ")");
}

// A puzzle stamped by a clock that was ahead would never come to the front of its queue, and would
// pass for one that this take has given. Sets as many as it can need back to just before the take.
static bs_status set_back_future(struct store *store, const struct take *take,
                                 const struct candidates *future, bs_error *error) {
    const struct store_records *records = take->records;
    utc_time now = UTC_NEVER;
    // Once they are locked, the clock is past any stamp that another taker has just put on them.
    sql_add(store, "SELECT " SQL_NOW " FROM puzzles %s", store->driver->by_id);
    sql_add_ids(store, future);
    sql_add(store, "%s", store->driver->lock);
    BS_TRY(sql_read_time(store, &now, error));
    if (now == UTC_NEVER) {
        return BS_OK; // deleted meanwhile
    }
    utc_time began = records->first_stamp == UTC_NEVER ? now : records->first_stamp;
    sql_add(store, "UPDATE puzzles %s SET last_shown = %s", store->driver->by_id,
            sql_time(began - 1).text);
    sql_add_ids(store, future);
    sql_add(store, " AND last_shown > " SQL_NOW " AND last_shown < " SQL_BOOKED);
    return sql_run(store, error);
}

// Lists the first `window` puzzles in turn, less those that the take has given already.
static bs_status list_candidates(struct store *store, const struct take *take, int window,
                                 struct candidates *candidates, bs_error *error) {
    if (take->taker.fresh) {
        return find_unshown(store, take->kind, window, candidates, error);
    }
    struct future future = {.needed = take->count, .after = take->records->last_stamp};
    bs_status status = find_candidates(store, take->kind, window, candidates, &future, error);
    if (status == BS_OK && future.found.count > 0) {
        status = set_back_future(store, take, &future.found, error);
    }
    free(future.found.items);
    BS_TRY(status);
    if (future.found.count > 0) {
        BS_TRY(find_candidates(store, take->kind, window, candidates, NULL, error));
    }
    utc_time since = take->records->first_stamp;
    while (since != UTC_NEVER && candidates->count > 0 &&
           candidates->items[candidates->count - 1].last_shown >= since) {
        candidates->count--;
    }
    return BS_OK;
}

static bs_status run_pass(struct store *store, struct pass *pass, int window, bs_error *error) {
    struct take *take = pass->take;
    struct candidates *candidates = &pass->candidates;
    BS_TRY(list_candidates(store, take, window, candidates, error));
    take->exhausted = candidates->count == 0;
    if (take->exhausted) {
        return BS_OK;
    }
    for (; pass->claimed_count < take->count && pass->next < candidates->count;
         pass->next += pass->batch) {
        pass->batch = BS_MIN(take->count - pass->claimed_count, candidates->count - pass->next);
        BS_TRY(lock_batch(store, pass, error));
    }
    if (claims_are_fair(pass) || (take->taker.fresh && take->waits)) {
        return pass->claimed_count > 0 ? stamp_claims(store, pass, error) : BS_OK;
    }
    bool plenty =
        candidates->count == window && candidates->items[window - 1].last_shown == UTC_NEVER;
    if (plenty && !take->waits && take->widenings < MAX_WIDENINGS) {
        take->widenings++;
    } else {
        take->waits = !take->waits;
    }
    return store_conflict(store, error);
}

bs_status take_in_transaction(struct store *store, struct take *take, bs_error *error) {
    take->waits |= !store->driver->row_locks;
    take->stamped = 0;
    int window = take->count + (take->waits ? 0 : FIRST_SPARES << (2 * take->widenings));
    struct pass pass = {
        .take = take,
        .claimed = calloc((size_t)window, sizeof *pass.claimed),
        .positions = calloc((size_t)window, sizeof *pass.positions),
        .stamped_ids = calloc((size_t)window, sizeof *pass.stamped_ids),
    };
    bs_status status = pass.claimed && pass.positions && pass.stamped_ids
                           ? run_pass(store, &pass, window, error)
                           : bs_fail_memory(error);
    free(pass.claimed);
    free(pass.positions);
    free(pass.stamped_ids);
    free(pass.candidates.items);
    store_records_free(&pass.rows);
    return status;
}

static bs_status take_portion(struct store *store, void *context, bs_error *error) {
    struct take *take = context;
    bs_list_truncate(take->records, take->kept);
    return take_in_transaction(store, take, error);
}

static bs_status refuse_fresh(const bs_kind *kind, int64_t count, int64_t unshown,
                              bs_error *error) {
    return bs_fail(error, BS_SHORT,
                   "asked for %" PRId64 " never shown, but the bank has only %" PRId64 " of %s, so "
                   "none was taken",
                   count, unshown, bs_kind_describe(kind).text);
}

bs_status take_fresh(struct store *store, struct take *take, int64_t count, bs_error *error) {
    int most = sql_fitting(store, TAKES_PER_TRANSACTION, SQL_ID_BYTES);
    if (count > most) {
        // An order that plainly cannot be met should not hold the whole stock to find that out.
        int64_t unshown = 0;
        BS_TRY(count_unshown(store, take->kind, count, &unshown, error));
        BS_TRY(unshown < count ? refuse_fresh(take->kind, count, unshown, error) : BS_OK);
        take->waits = true;
    }
    for (int64_t got = 0; got < count; got = take->records->count - take->kept) {
        take->count = (int)BS_MIN(count - got, most);
        BS_TRY(take_in_transaction(store, take, error));
        BS_TRY(take->exhausted ? refuse_fresh(take->kind, count, got, error) : BS_OK);
    }
    return BS_OK;
}

struct fresh_order {
    struct take take;
    int64_t count;
};

static bs_status take_order(struct store *store, void *context, bs_error *error) {
    struct fresh_order *order = context;
    bs_list_truncate(order->take.records, order->take.kept);
    return take_fresh(store, &order->take, order->count, error);
}

bs_status store_take(struct store *store, const bs_kind *kind, int64_t count, struct taker taker,
                     struct store_records *records, bs_error *error) {
    if (taker.fresh) {
        struct fresh_order order = {{kind, taker, 0, records, .kept = records->count}, count};
        bs_status status = store_transact(store, take_order, &order, error);
        bs_list_truncate(records, status == BS_OK ? records->count : order.take.kept);
        return status;
    }
    for (int64_t start = records->count; records->count - start < count;) {
        int most = sql_fitting(store, TAKES_PER_TRANSACTION, SQL_ID_BYTES);
        int wanted = (int)BS_MIN(count - (records->count - start), most);
        struct take take = {kind, taker, wanted, records, .kept = records->count};
        bs_status status = store_transact(store, take_portion, &take, error);
        if (status != BS_OK) {
            bs_list_truncate(records, take.kept);
            return status;
        }
        if (take.stamped > 0) {
            records->last_stamp = take.stamp;
        }
        if (records->first_stamp == UTC_NEVER) {
            records->first_stamp = records->last_stamp;
        }
        if (take.stamped < wanted) {
            break;
        }
    }
    return BS_OK;
}
