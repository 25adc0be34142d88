// The puzzles of a kind lie in queues: runs of an index that are in the order they are taken in.
// There is one for each level and symmetry, or, when rating or clues are limited, one for each
// level, symmetry, rating and clue count. Only the fronts of queues are ever read, so the cost
// depends on how many queues there are and not on how long they are.
#pragma once

#include "store/sql.h"

struct candidate {
    utc_time last_shown;
    int64_t id;
};

// Start from {0}; free `items`.
struct candidates {
    struct candidate *items;
    int count;
    int capacity;
};

// Replaces the list with the first `limit` puzzles of the kind, in order. It takes no locks.
bs_status find_candidates(struct store *store, const bs_kind *kind, int limit,
                          struct candidates *found, bs_error *error);

bs_status count_unshown(struct store *store, const bs_kind *kind, int64_t cap, int64_t *count,
                        bs_error *error);
