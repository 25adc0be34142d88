// Steps of a larger transaction.
#pragma once

#include "model/tier.h"
#include "store/runs.h"
#include "store/series.h"
#include "store/sql.h"

struct candidate {
    utc_time last_shown;
    int64_t id;
};

// Start from {0}; free `items`.
struct candidates {
    struct candidate *items;
    int count;
};

// Puzzles that were stamped by a clock that was ahead.
struct future {
    int needed;     // they are looked for only if this many are not all unshown
    utc_time after; // later than this, as well as the present; or UTC_NEVER
    struct candidates found;
};

// Replaces the list with the first `limit` puzzles of the kind that are not held, in order. It
// takes no locks. `future` may be NULL.
bs_status find_candidates(struct store *store, const bs_kind *kind, int limit,
                          struct candidates *found, struct future *future, bs_error *error);

// The same, but only never-shown puzzles.
bs_status find_unshown(struct store *store, const bs_kind *kind, int limit,
                       struct candidates *found, bs_error *error);

struct tally {
    utc_time shown_since;     // UTC_NEVER counts the unshown
    bool with_held;           // booked and withdrawn puzzles count as shown since any time
    int64_t first_id, end_id; // only this range, unless `end_id` is 0
    int64_t cap;

    int64_t count;
    int64_t lowest_id;   // of those counted, if any
    utc_time counted_at; // on the database's clock, likewise
};

// Adds to the tally's count, up to its cap.
bs_status count_puzzles(struct store *store, const bs_kind *kind, struct tally *tally,
                        bs_error *error);

bs_status count_unshown(struct store *store, const bs_kind *kind, int64_t cap, int64_t *count,
                        bs_error *error);

// Set the first five, and zero the rest. It carries over from one try to the next.
struct take {
    const bs_kind *kind;
    struct taker taker;
    int count;
    struct store_records *records;
    int kept; // records from before it

    int widenings;
    bool waits;
    bool exhausted; // it found nothing to take
    int stamped;    // more than were appended if some rows are damaged
    utc_time stamp;
};

// Stamps puzzles and appends them. After a failure or a rollback the caller drops what it added.
bs_status take_in_transaction(struct store *store, struct take *take, bs_error *error);

// The same for `count` never-shown puzzles, however many that is. BS_SHORT if there are fewer.
bs_status take_fresh(struct store *store, struct take *take, int64_t count, bs_error *error);

// As read_record, but BS_GONE for a withdrawn puzzle.
bs_status read_unwithdrawn(struct store *store, int64_t id, struct store_records *records,
                           bs_error *error);

// Adds a row to an INSERT into the ledger, and starts that if it is the first.
void sql_add_take(struct store *store, bool first, int64_t id, const char *time, const char *taker);

// Records the stamps of these puzzles, where the schema and the account allow it.
bs_status ledger_add(struct store *store, const char *taker, utc_time stamp, const int64_t *ids,
                     int count, bs_error *error);

// If the puzzle's last_shown is still the record's, sets it to `shown_before`, lowers its count and
// removes the take from the ledger.
bs_status unstamp(struct store *store, const struct record *record, utc_time taken_at,
                  bs_error *error);

bs_status booking_has_begun(struct store *store, const struct booking *booking, bool *begun,
                            bs_error *error);

#define BOOKING_COLUMNS "series, day, puzzle_id, booked_at"

// Their context is a struct booking. The first reads BOOKING_COLUMNS; the second goes by puzzle_id.
row_reader row_to_booking;
store_work read_booking;

// The puzzle_id is 0 if the day is open.
bs_status read_day(struct store *store, const series_name *series, day_number day,
                   struct booking *booking, bs_error *error);

// Books up to `most` open days that want this tier, and adds them to the series' counts.
bs_status book_waiting(struct store *store, const struct waiting_series *waiting,
                       const bs_tier_name *tier, int64_t most, bs_error *error);

// Gives an open day to a puzzle that has been stamped for it, and holds the puzzle.
bs_status insert_booking(struct store *store, const struct booking *booking, bs_error *error);
bs_status delete_booking(struct store *store, const struct booking *booking, bs_error *error);

// Books and withdraws a puzzle as they say.
bs_status insert_holds(struct store *store, int64_t id, const struct holds *holds, bs_error *error);

// Adds a condition: the lease lasts longer than any that the database's clock can have given.
void sql_add_lease_is_ahead(struct store *store);

// Extends the lease and adds to the run's counts. A run that was given up for dead comes back.
bs_status extend_lease(struct store *store, const struct store_run *run, int64_t added,
                       int64_t duplicates, bs_error *error);

// Replaces the list, as store_read_tiers gives it. Start from {0}.
bs_status read_tiers(struct store *store, struct tiers *tiers, bs_error *error);

// The same, for a transaction that will give rows their tier: nobody changes the tiers or sorts
// rows until it ends. Call it before locking any puzzle.
bs_status hold_tiers(struct store *store, struct tiers *tiers, bs_error *error);

// BS_SHORT unless `edition` is 0 or that of these tiers.
bs_status check_edition(const struct tiers *tiers, int64_t edition, bs_error *error);

// Waits for the transactions that hold the tiers, and keeps others from holding them.
bs_status lock_sorting(struct store *store, bs_error *error);
bs_status write_sorting(struct store *store, int64_t edition, int64_t sorted_to, bs_error *error);
