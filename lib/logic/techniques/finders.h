// A finder looks for one rung's move, writes it to `scan->step` and says whether it found one.
// Its scan order is part of the rating scale: another order gives other ratings.
#pragma once

#include "logic/scan.h"

typedef struct bs_rung bs_rung;
typedef bool bs_finder(bs_scan *scan, const bs_rung *rung);

struct bs_rung {
    bs_finder *find;
    bs_technique technique; // the first, where the rung has several
    int rating;             // in tenths; the lowest, where its moves differ
    int size;               // of the subset, fish, wing or group of cells
    bool needs_unique;
};

bs_finder bs_find_full_house, bs_find_hidden_single, bs_find_naked_single;
bs_finder bs_find_direct_locked, bs_find_locked;
bs_finder bs_find_direct_hidden_subset, bs_find_hidden_subset, bs_find_naked_subset;
bs_finder bs_find_fish;
bs_finder bs_find_wing;
bs_finder bs_find_unique_loop;
bs_finder bs_find_grave;
bs_finder bs_find_aligned_exclusion;
bs_finder bs_find_cycle_or_chain;
bs_finder bs_find_forcing_chains;

// Ratings, in tenths.
enum { BS_HIDDEN_SINGLE_IN_BOX = 12, BS_HIDDEN_SINGLE_IN_LINE = 15 };

// A step's `form` for unique loops and graves, in the order of their usual type numbers.
enum {
    BS_ONE_ROOF = 1,
    BS_SHARED_EXTRA,
    BS_EXTRAS_IN_NAKED_SUBSET,
    BS_EXTRAS_IN_HIDDEN_SUBSET,
    BS_LOCKED_IN_ROOFS,
};

// A step's `form` for rungs that follow branches, in the order that breaks ties.
enum { BS_BOTH_WAYS = 1, BS_EVERY_CANDIDATE, BS_EVERY_PLACE, BS_REFUTED };

// NULL when out of memory. It is freed with free().
bs_chain_memory *bs_chain_memory_new(void);
