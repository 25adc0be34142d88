// Naked and hidden singles on a board of candidates: all that most searches need.
#pragma once

#include "board/grid.h"

typedef enum { BS_SINGLES_BROKEN, BS_SINGLES_STUCK, BS_SINGLES_SOLVED } bs_singles_result;

static inline bool bs_is_settled(bs_mask candidates) {
    return (candidates & (candidates - 1)) == 0;
}

// Gives each cell its given, or the values that none of its houses has. False if givens clash.
bool bs_singles_start(const bs_shape *shape, const uint8_t *givens, bs_mask *candidates);

// Applies singles until there are none.
bs_singles_result bs_singles_apply(const bs_shape *shape, bs_mask *candidates);
