#include "logic/rungs.h"

const bs_rung bs_rungs[BS_RUNG_COUNT] = {
    {bs_find_full_house, BS_FULL_HOUSE, .rating = 10},
    {bs_find_hidden_single, BS_HIDDEN_SINGLE, .rating = BS_HIDDEN_SINGLE_IN_BOX},
    {bs_find_direct_locked, BS_DIRECT_POINTING, .rating = 17},
    {bs_find_direct_hidden_subset, BS_DIRECT_HIDDEN_PAIR, .rating = 20, .size = 2},
    {bs_find_naked_single, BS_NAKED_SINGLE, .rating = 23},
    {bs_find_direct_hidden_subset, BS_DIRECT_HIDDEN_TRIPLE, .rating = 25, .size = 3},
    {bs_find_locked, BS_POINTING, .rating = 26},
    {bs_find_naked_subset, BS_NAKED_PAIR, .rating = 30, .size = 2},
    {bs_find_fish, BS_X_WING, .rating = 32, .size = 2},
    {bs_find_hidden_subset, BS_HIDDEN_PAIR, .rating = 34, .size = 2},
    {bs_find_naked_subset, BS_NAKED_TRIPLE, .rating = 36, .size = 3},
    {bs_find_fish, BS_SWORDFISH, .rating = 38, .size = 3},
    {bs_find_hidden_subset, BS_HIDDEN_TRIPLE, .rating = 40, .size = 3},
    {bs_find_wing, BS_XY_WING, .rating = 42, .size = 2},
    {bs_find_wing, BS_XYZ_WING, .rating = 44, .size = 3},
    {bs_find_unique_loop, BS_UNIQUE_RECTANGLE, .rating = 45, .needs_unique = true},
    {bs_find_naked_subset, BS_NAKED_QUAD, .rating = 50, .size = 4},
    {bs_find_fish, BS_JELLYFISH, .rating = 52, .size = 4},
    {bs_find_hidden_subset, BS_HIDDEN_QUAD, .rating = 54, .size = 4},
    {bs_find_grave, BS_BUG, .rating = 56, .needs_unique = true},
    {bs_find_aligned_exclusion, BS_ALIGNED_PAIR, .rating = 62, .size = 2},
    {bs_find_cycle_or_chain, BS_X_CYCLE, .rating = 65},
    {bs_find_aligned_exclusion, BS_ALIGNED_TRIPLE, .rating = 75, .size = 3},
    {bs_find_forcing_chains, BS_NISHIO, .rating = 75},
    {bs_find_forcing_chains, BS_MULTIPLE_CHAINS, .rating = 80},
    {bs_find_forcing_chains, BS_DYNAMIC_CHAINS, .rating = 85},
    {bs_find_forcing_chains, BS_DYNAMIC_CHAINS_PLUS, .rating = 90},
};

bs_ladder_result bs_climb(bs_scan *scan, bool unique, int highest, int *cleared) {
    int64_t budget = scan->budget;
    int rung = 0;
    for (; rung < BS_MIN(highest, BS_RUNG_LOCKED); rung++) {
        if (bs_rungs[rung].find(scan, &bs_rungs[rung])) {
            scan->budget = budget;
            *cleared = rung;
            return BS_LADDER_STEP;
        }
    }
    scan->budget = budget;
    // A move found as the budget ran out may not be the rung's best, so it does not count.
    bool found = false;
    while (rung < highest && bs_scan_spend(scan, scan->sheet->position.shape->house_count)) {
        found =
            (unique || !bs_rungs[rung].needs_unique) && bs_rungs[rung].find(scan, &bs_rungs[rung]);
        if (found || !bs_scan_spend(scan, 0)) {
            break;
        }
        rung++;
    }
    *cleared = rung;
    if (rung == highest) {
        return BS_LADDER_STUCK;
    }
    if (bs_cancelled(scan->cancel)) {
        return BS_LADDER_CANCELLED;
    }
    return found && scan->budget >= 0 ? BS_LADDER_STEP : BS_LADDER_EXHAUSTED;
}
