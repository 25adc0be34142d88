// A depth-first search in each lane, each asking: have these clues a solution in which this cell
// takes one of these values? Lanes never wait for each other, and what one does depends on its own
// question alone, so results are the same for any number of lanes.
//
// No board is saved at a guess. `assumed` holds a lane's clues and its current guesses, and `board`
// what singles have made of them so far. To backtrack is to change `assumed` and copy it over
// `board`, which one masked pass does for all lanes before the next sweep.
#pragma once

#include "search/lanes/sweep.h"

// Beyond this a check is rare and hard, and better left to a solver that learns.
enum { BS_LANE_GUESSES = 40 };

typedef struct {
    uint8_t cell;
    uint8_t symbol;
    uint16_t untried;
} bs_guess;

typedef struct {
    const uint8_t *preferred; // a grid whose values are guessed first
    int guesses_left;
    int depth;
    bs_guess stack[BS_LANE_GUESSES + 1];
} bs_lane_search;

// Start from all zeros: every lane idle, with a full board.
typedef struct {
    bs_planes board;
    bs_planes assumed;
    bs_plane searching;
    bs_plane restart; // lanes whose `board` is out of date
    bs_lane_search searches[BS_LANES];
} bs_lanes;

// The searches that one step ended.
typedef struct {
    bs_plane found;
    bs_plane refuted;
    bs_plane stopped; // out of guesses: nothing is proved
} bs_lanes_report;

#define BS_FOR_EACH_LANE(index, plane)                                                             \
    for (int word_ = 0; word_ < BS_PLANE_WORDS; word_++)                                           \
        for (uint64_t bits_ = (plane)[word_], index = 0;                                           \
             bits_ && ((index) = word_ * 64 + __builtin_ctzll(bits_), true); bits_ &= bits_ - 1)

// Removes a clue from an idle lane, or puts it back.
BS_INLINE void bs_lanes_toggle_clue(const bs_shape *shape, bs_lanes *lanes, int index, int cell,
                                    int value) {
    bs_planes_toggle(shape, &lanes->assumed, bs_lane_at(index), cell, value - 1);
}

BS_INLINE void bs_lanes_assume(const bs_shape *shape, bs_lanes *lanes, bs_lane lane,
                               bs_guess *guess, bs_mask values) {
    guess->symbol = (uint8_t)__builtin_ctz(values);
    guess->untried &= (uint16_t) ~(1U << guess->symbol);
    bs_planes_toggle(shape, &lanes->assumed, lane, guess->cell, guess->symbol);
}

// Starts a search in an idle lane. `values` must be candidates of the cell, and at least one.
BS_INLINE void bs_lanes_start(const bs_shape *shape, bs_lanes *lanes, int index, int cell,
                              bs_mask values, const uint8_t *preferred, int guess_limit) {
    bs_lane lane = bs_lane_at(index);
    bs_lane_search *search = &lanes->searches[index];
    search->preferred = preferred;
    search->guesses_left = guess_limit;
    search->depth = 1;
    search->stack[0] = (bs_guess){.cell = cell, .untried = values};
    bs_lanes_assume(shape, lanes, lane, &search->stack[0], values);
    bs_plane_flip(&lanes->searching, lane);
    bs_plane_flip(&lanes->restart, lane);
}

BS_INLINE void bs_lanes_retract(const bs_shape *shape, bs_lanes *lanes, bs_lane lane,
                                const bs_guess *guess) {
    bs_planes_toggle(shape, &lanes->assumed, lane, guess->cell, guess->symbol);
}

// Tries the next value of the deepest guess that has one. False if none has.
BS_INLINE bool bs_lanes_backtrack(const bs_shape *shape, bs_lanes *lanes, int index) {
    bs_lane lane = bs_lane_at(index);
    bs_lane_search *search = &lanes->searches[index];
    for (; search->depth > 0; search->depth--) {
        bs_guess *guess = &search->stack[search->depth - 1];
        bs_lanes_retract(shape, lanes, lane, guess);
        if (guess->untried) {
            bs_lanes_assume(shape, lanes, lane, guess, guess->untried);
            return true;
        }
    }
    return false;
}

static int bs_lanes_tightest_cell(const bs_shape *shape, const bs_lanes *lanes, bs_lane lane) {
    int tightest = 0;
    int fewest = BS_TOP_SIDE + 1;
    // No cell has two candidates, so three is the best there is.
    for (int cell = 0; cell < bs_cell_count(shape) && fewest > 3; cell++) {
        if (bs_plane_get(&lanes->board.empty[cell], lane)) {
            int count = bs_mask_count(bs_planes_candidates(shape, &lanes->board, lane, cell));
            tightest = count < fewest ? cell : tightest;
            fewest = BS_MIN(count, fewest);
        }
    }
    return tightest;
}

// Guesses in a lane where singles are stuck. False if it has no guess left.
BS_INLINE bool bs_lanes_guess(const bs_shape *shape, bs_lanes *lanes, int index,
                              const bs_sweep_report *sweep) {
    bs_lane lane = bs_lane_at(index);
    bs_lane_search *search = &lanes->searches[index];
    if (search->guesses_left-- == 0) {
        return false;
    }
    int cell = 0;
    BS_UNROLL for (int bit = 0; bit < BS_CELL_NUMBER_BITS; bit++) {
        cell |= (int)bs_plane_get(&sweep->pair_cell[bit], lane) << bit;
    }
    if (!bs_plane_get(&sweep->has_pair, lane)) {
        cell = bs_lanes_tightest_cell(shape, lanes, lane);
    }

    bs_mask values = bs_planes_candidates(shape, &lanes->board, lane, cell);
    bs_mask preferred = values & bs_mask_of(search->preferred[cell]);
    bs_guess *guess = &search->stack[search->depth++];
    *guess = (bs_guess){.cell = cell, .untried = values};
    bs_lanes_assume(shape, lanes, lane, guess, preferred ? preferred : values);
    bs_planes_toggle(shape, &lanes->board, lane, cell, guess->symbol);
    return true;
}

// Sweeps all lanes once, then attends to those that stalled or failed. A lane whose search has
// ended is idle again, with just its clues.
static bs_lanes_report bs_lanes_step(const bs_shape *shape, bs_lanes *lanes) {
    bs_sweep_report sweep;
    bs_planes_copy(shape, &lanes->board, &lanes->assumed, lanes->restart);
    bs_sweep(shape, &lanes->board, &sweep);

    bs_plane dead = lanes->searching & sweep.dead;
    bs_plane alive = lanes->searching & ~sweep.dead;
    bs_plane stalled = alive & sweep.unfilled & ~sweep.changed;
    bs_lanes_report report = {.found = alive & ~sweep.unfilled};
    BS_FOR_EACH_LANE(index, stalled) {
        if (!bs_lanes_guess(shape, lanes, index, &sweep)) {
            bs_plane_flip(&report.stopped, bs_lane_at(index));
        }
    }
    BS_FOR_EACH_LANE(index, dead) {
        if (!bs_lanes_backtrack(shape, lanes, index)) {
            bs_plane_flip(&report.refuted, bs_lane_at(index));
        }
    }
    bs_plane abandoned = report.found | report.stopped;
    BS_FOR_EACH_LANE(index, abandoned) {
        bs_lane_search *search = &lanes->searches[index];
        while (search->depth > 0) {
            bs_lanes_retract(shape, lanes, bs_lane_at(index), &search->stack[--search->depth]);
        }
    }
    lanes->restart = dead & ~report.refuted;
    lanes->searching &= ~(abandoned | report.refuted);
    return report;
}

// Gives the chosen idle lanes a full board of clues again.
BS_INLINE void bs_lanes_refill(const bs_shape *shape, bs_lanes *lanes, bs_plane chosen) {
    for (int cell = 0; cell < bs_cell_count(shape); cell++) {
        lanes->assumed.empty[cell] &= ~chosen;
    }
    for (int symbol = 0; symbol < bs_side(shape); symbol++) {
        BS_UNROLL for (int house = 0; house < bs_house_count(shape); house++) {
            lanes->assumed.lacks[symbol][house] &= ~chosen;
        }
    }
}
