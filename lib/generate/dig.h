// Digging one attempt: orbits in random order, and an orbit's cells one at a time. The caller
// checks each removal in its own way. For *.kernel.c files.
//
// Before a removal the clues have one solution. So any other solution afterwards differs at the
// removed cell, and the only question is whether that cell is still forced.
#pragma once

#include "board/variant.h"
#include "generate/batch.h"

typedef struct {
    bs_attempt *attempt;
    const bs_orbit *orbit; // the one being removed
    int removed;           // how many of its cells are out
    int orbits_left;
    int cell;                     // the last one removed
    bs_mask rivals;               // its candidates, other than its true value
    bs_mask lacks[BS_TOP_HOUSES]; // the values that each house has no clue for
    uint16_t order[BS_TOP_CELLS]; // the orbits still to try, last first
} bs_dig;

// Told of each clue that goes or comes back, for a caller that keeps its own copy of the clues.
typedef void bs_clue_listener(void *context, int cell, int value);

// The attempt's givens must be its whole solution.
BS_INLINE void bs_dig_start(const bs_batch *batch, bs_dig *dig, bs_attempt *attempt) {
    static const bs_orbit no_orbit = {0};
    dig->attempt = attempt;
    dig->orbit = &no_orbit;
    dig->removed = 0;
    dig->orbits_left = batch->orbit_count;
    for (int house = 0; house < bs_house_count(batch->shape); house++) {
        dig->lacks[house] = 0;
    }
    bs_random random = attempt->random;
    bs_random_order(&random, dig->order, batch->orbit_count);
    attempt->random = random;
}

// Takes a clue out or puts it back, and returns the cell's candidates.
BS_INLINE bs_mask bs_dig_toggle(const bs_shape *shape, bs_dig *dig, int cell,
                                bs_clue_listener *listener, void *context) {
    int value = dig->attempt->solution[cell];
    bs_mask candidates = UINT32_MAX;
    BS_UNROLL for (int i = 0; i < bs_cell_house_count(shape, cell); i++) {
        candidates &= dig->lacks[bs_cell_house(shape, cell, i)] ^= bs_mask_of(value);
    }
    if (listener) {
        listener(context, cell, value);
    }
    dig->attempt->givens[cell] ^= (uint8_t)value;
    return candidates;
}

// Moves to the next orbit that may go. False if there is none.
BS_INLINE bool bs_dig_next_orbit(const bs_batch *batch, bs_dig *dig) {
    bs_attempt *attempt = dig->attempt;
    attempt->clues -= dig->removed;
    dig->removed = 0;
    while (dig->orbits_left > 0 && attempt->clues > attempt->clue_target) {
        dig->orbit = &batch->orbits[dig->order[--dig->orbits_left]];
        if (attempt->clues - dig->orbit->cell_count >= batch->fewest_clues &&
            attempt->givens[dig->orbit->cells[0]]) {
            return true;
        }
    }
    return false;
}

// Removes clues until one needs a check, which is then `dig->cell`. False when the dig is over.
BS_INLINE bool bs_dig_advance(const bs_batch *batch, bs_dig *dig, bs_clue_listener *listener,
                              void *context) {
    while (dig->removed < dig->orbit->cell_count || bs_dig_next_orbit(batch, dig)) {
        int cell = dig->orbit->cells[dig->removed++];
        bs_mask truth = bs_mask_of(dig->attempt->solution[cell]);
        bs_mask rivals = bs_dig_toggle(batch->shape, dig, cell, listener, context) ^ truth;
        if (rivals) { // else the other clues leave the cell one candidate
            dig->cell = cell;
            dig->rivals = rivals;
            return true;
        }
    }
    return false;
}

// The check failed: the whole orbit stays.
BS_INLINE void bs_dig_restore(const bs_batch *batch, bs_dig *dig, bs_clue_listener *listener,
                              void *context) {
    static const bs_orbit no_orbit = {0};
    while (dig->removed > 0) {
        bs_dig_toggle(batch->shape, dig, dig->orbit->cells[--dig->removed], listener, context);
    }
    dig->orbit = &no_orbit;
}

// Whether the one-puzzle solver proves, within the call limit, that `dig->cell` is forced.
static inline bool bs_dig_prove(const bs_batch *batch, const bs_dig *dig) {
    bs_search_limit limit = {batch->call_limit, batch->cancel};
    return bs_solver_find_other(batch->solver, dig->attempt->givens, dig->attempt->solution,
                                dig->cell, &limit) == BS_SEARCH_NONE;
}
