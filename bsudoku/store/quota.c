// Joining a quota: deciding how many puzzles a run wants of it.
#include "base/util.h"
#include "runtime/system.h"
#include "store/counter.h"

// How long before the run that met an `add` another may have ended, and still be of its round.
static const utc_time longest_round = (utc_time)12 * 3600 * UTC_SECOND;

// So that no statement takes long, however much a run has added.
enum { IDS_PER_COUNT = 1000000 };

// The other runs that are at work on a quota with this one.
struct sharers {
    int64_t count;
    int64_t added;
    utc_time first_start;
};

static bs_status read_sharers(void *context, const char *const *columns, bs_error *error) {
    (void)error;
    struct sharers *sharers = context;
    sharers->count = sql_to_number(columns[0]);
    sharers->added = sql_to_number(columns[1]);
    sql_to_time(columns[2], &sharers->first_start);
    return BS_OK;
}

static bs_status find_sharers(struct store *store, const struct turn *turn, utc_time since,
                              struct sharers *sharers, bs_error *error) {
    sql_add(store, "SELECT COUNT(*), SUM(run_quotas.added), MIN(started_at)");
    sql_add_other_runs(store, turn, since);
    return sql_read(store, read_sharers, sharers, error);
}

// Any run that overlaps this one has begun the round, even if it has ended since. What the round
// has made counts towards each run's own target.
static bs_status share_round(struct store *store, struct turn *turn, struct sharers round,
                             bs_error *error) {
    int64_t target = turn->counter.target;
    int64_t wanted = BS_MAX(BS_MIN(turn->shared, target), target - round.added);
    // The round may reach back through runs that overlap only each other. Their times are on
    // several clocks, so they are believed only if their counts come to this very target.
    for (int64_t known = 0; round.count > known && round.added + turn->shared < target;) {
        known = round.count;
        BS_TRY(find_sharers(store, turn, round.first_start, &round, error));
    }
    counter_want(&turn->counter, round.added + turn->shared == target ? turn->shared : wanted);
    return BS_OK;
}

static bs_status mark_end(struct store *store, struct stock_mark *mark, bs_error *error) {
    BS_TRY(sql_read_now(store, &mark->time, error));
    sql_add(store, "SELECT MAX(id) + 1 FROM puzzles");
    return sql_read_numbers(store, &mark->first_id, 1, error);
}

static bs_status count_stock(struct store *store, struct quota_counter *counter, bs_error *error) {
    struct tally tally = {.shown_since = UTC_NEVER, .cap = counter->target};
    BS_TRY(count_puzzles(store, &counter->kind, &tally, error));
    counter_want(counter, counter->target - tally.count);
    counter->mark = (struct stock_mark){tally.counted_at, tally.lowest_id};
    return tally.count > 0 ? BS_OK : mark_end(store, &counter->mark, error);
}

// Adds the unshown puzzles and then those taken since the mark. In this order, a puzzle that is
// taken between the two counts is not missed.
static bs_status count_kept(struct store *store, const struct quota_counter *counter,
                            struct tally *tally, int64_t first_id, int64_t end_id,
                            bs_error *error) {
    bool top_up = counter->mode == COUNTER_UNSHOWN;
    tally->shown_since = UTC_NEVER;
    tally->first_id = first_id;
    tally->end_id = top_up ? 0 : end_id;
    BS_TRY(count_puzzles(store, &counter->kind, tally, error));
    tally->shown_since = counter->mark.time;
    tally->with_held = !top_up; // bookings come on top of a target
    tally->end_id = end_id;
    return tally->count < tally->cap ? count_puzzles(store, &counter->kind, tally, error) : BS_OK;
}

static bs_status recount(struct store *store, struct quota_counter *counter, bs_error *error) {
    struct stock_mark end;
    BS_TRY(mark_end(store, &end, error));
    // TRUNCATE starts the ids again.
    int64_t first = counter->mark.first_id = BS_MIN(counter->mark.first_id, end.first_id);
    if (counter->mode == COUNTER_UNSHOWN) {
        struct tally tally = {.cap = counter->target};
        BS_TRY(count_kept(store, counter, &tally, first, INT64_MAX, error));
        counter_want(counter, tally.cap - tally.count);
        return BS_OK;
    }
    struct tally tally = {.cap = counter->promised};
    while (tally.count < tally.cap) {
        sql_add(store, "SELECT MIN(id) FROM puzzles WHERE id >= %" PRId64, first);
        BS_TRY(sql_read_numbers(store, &first, 1, error));
        if (first <= 0 || first > INT64_MAX - IDS_PER_COUNT) {
            break;
        }
        BS_TRY(count_kept(store, counter, &tally, first, first + IDS_PER_COUNT, error));
        first += IDS_PER_COUNT;
    }
    counter_want(counter, BS_MAX(counter->remaining, tally.cap - tally.count));
    return BS_OK;
}

// An `add` that was met by a smaller one is due for the difference. With no record of the runs
// that met it, it rests.
static bs_status make_up_difference(struct store *store, struct turn *turn, utc_time met_at,
                                    bs_error *error) {
    struct quota_counter *counter = &turn->counter;
    utc_time since = BS_MAX(counter->rest_if_met_since, met_at - longest_round);
    int64_t added = 0;
    sql_add(store, "SELECT SUM(run_quotas.added)");
    sql_add_other_runs(store, turn, since - clock_tolerance);
    sql_add(store, " AND COALESCE(ended_at, lease_until) >= %s", sql_time(since).text);
    BS_TRY(sql_read_numbers(store, &added, 1, error));
    counter->raised = added > 0 && added < counter->target;
    counter->resting = !counter->raised;
    counter_want(counter, counter->raised ? counter->target - added : 0);
    return BS_OK;
}

static bs_status decide_resting(struct store *store, struct turn *turn, bs_error *error) {
    struct quota_counter *counter = &turn->counter;
    utc_time met_at = UTC_NEVER;
    if (counter->rest_if_met_since != UTC_NEVER) {
        BS_TRY(read_met_at(store, counter, &met_at, error));
    }
    counter->resting = met_at != UTC_NEVER && met_at >= counter->rest_if_met_since &&
                       met_at <= utc_now() + clock_tolerance;
    if (!counter->resting) {
        return BS_OK;
    }
    counter_want(counter, 0);
    return counter->mode == COUNTER_ADD ? make_up_difference(store, turn, met_at, error) : BS_OK;
}

// Drops what is wanted only by runs that are gone.
static bs_status meet_sharers(struct store *store, struct turn *turn, struct sharers *sharers,
                              bs_error *error) {
    utc_time began = turn->run ? turn->run->leased_at : UTC_NEVER;
    if (!turn->run) {
        BS_TRY(sql_read_now(store, &began, error));
    }
    BS_TRY(find_sharers(store, turn, began, sharers, error));
    if (sharers->count == 0) {
        turn->shared = 0;
    }
    return BS_OK;
}

struct joining {
    struct turn turn;
    bool recounting;
};

static bs_status decide_remaining(struct store *store, void *context, bs_error *error) {
    struct joining *joining = context;
    struct turn *turn = &joining->turn;
    struct quota_counter *counter = &turn->counter;
    *counter = *turn->before;
    BS_TRY(read_counts(store, turn, "", error));
    if (joining->recounting) {
        return recount(store, counter, error);
    }
    BS_TRY(decide_resting(store, turn, error));
    if (counter->resting) {
        return BS_OK;
    }
    struct sharers sharers = {0};
    if (counter->mode == COUNTER_ADD || turn->shared > 0) {
        BS_TRY(meet_sharers(store, turn, &sharers, error));
    }
    if (counter->mode == COUNTER_UNSHOWN) {
        return count_stock(store, counter, error);
    }
    if (counter->mode == COUNTER_ADD_ALONE) {
        counter_want(counter, counter->target - counter->added);
    } else if (!counter->raised) {
        BS_TRY(share_round(store, turn, sharers, error));
    }
    counter->promised = counter->remaining;
    return mark_end(store, &counter->mark, error);
}

static bs_status join(struct store *store, void *context, bs_error *error) {
    struct turn *turn = &((struct joining *)context)->turn;
    struct quota_counter *counter = &turn->counter;
    if (counter->mode != COUNTER_ADD_ALONE) {
        // A write, not just a lock: cluster nodes only notice each other's writes.
        sql_add_name(store, "INSERT INTO quotas (name, updated_at) VALUES (", counter);
        sql_add(store, ", " SQL_NOW ")%s updated_at = " SQL_NOW, store->driver->or_set);
        BS_TRY(sql_run(store, error));
    }
    BS_TRY(decide_remaining(store, context, error));
    if (!counter->resting) {
        BS_TRY(write_counter(store, turn, error));
        sql_add(store, "INSERT INTO run_quotas (run_id, quota) VALUES (%" PRId64, turn->run->id);
        sql_add_name(store, ", ", counter);
        sql_add(store, ")%s added = added", store->driver->or_set);
        BS_TRY(sql_run(store, error));
    }
    return extend_lease(store, turn->run, 0, 0, error);
}

static bs_status commit_join(struct store *store, const struct store_run *run,
                             struct quota_counter *counter, bool recounting, bs_error *error) {
    struct joining joining = {{run, counter, *counter, 0}, recounting};
    BS_TRY(store_transact(store, join, &joining, error));
    *counter = joining.turn.counter;
    return BS_OK;
}

bs_status store_quota_join(struct store *store, const struct store_run *run,
                           struct quota_counter *counter, bs_error *error) {
    return commit_join(store, run, counter, false, error);
}

bs_status store_quota_recount(struct store *store, const struct store_run *run,
                              struct quota_counter *counter, bs_error *error) {
    return commit_join(store, run, counter, true, error);
}

bs_status store_quota_preview(struct store *store, struct quota_counter *counter, bs_error *error) {
    struct joining joining = {{NULL, counter, *counter, 0}, false};
    BS_TRY(store_attempt(store, decide_remaining, &joining, error));
    *counter = joining.turn.counter;
    return BS_OK;
}

static bs_status refresh(struct store *store, void *turn, bs_error *error) {
    return read_counts(store, turn, "", error);
}

bs_status store_quota_refresh(struct store *store, const struct store_run *run,
                              struct quota_counter *counter, bs_error *error) {
    struct turn turn = {run, counter, *counter, 0};
    BS_TRY(store_attempt(store, refresh, &turn, error));
    *counter = turn.counter;
    return BS_OK;
}
