// Inside the store: the bookings, withdrawals and takes of scanned and of imported rows. These are
// steps of a larger transaction.
#pragma once

#include "store/sql.h"

// Gives the rows of the scan's page, which spans these ids, their holds, and spools their takes.
bs_status read_page_history(struct store *store, struct store_scan *scan, struct id_range span,
                            bs_error *error);

// Records that an import has judged.
struct arrivals {
    const struct record *records;
    const struct history *histories; // or NULL
    int count;
    struct store_outcome *outcomes;
};

static inline bool is_duplicate(const struct store_outcome *outcome) {
    return outcome->result == STORE_DUPLICATE || outcome->result == STORE_WITHDRAWN;
}

// Before the rows are inserted: fails unless the bank and the account allow all of their history,
// and marks the new ones whose day has another puzzle.
bs_status admit_history(struct store *store, const struct arrivals *arrivals, bs_error *error);

// After it: adds the holds and takes of the new ones, and those of deleted puzzles.
bs_status insert_history(struct store *store, const struct arrivals *arrivals, bs_error *error);
