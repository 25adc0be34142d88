// The table of rungs and the climb over it, which the ladder and the rater share.
#pragma once

#include "logic/ladder.h"
#include "logic/techniques/finders.h"

// Rung n is bs_rungs[n - 1]. Their ratings never fall.
extern const bs_rung bs_rungs[BS_RUNG_COUNT];

struct bs_ladder {
    bs_sheet sheet;
    bs_chain_memory *chains;
};

// Tries rungs 1 to `highest` in turn. `*cleared` is how many it found to have no move.
bs_ladder_result bs_climb(bs_scan *scan, bool unique, int highest, int *cleared);
