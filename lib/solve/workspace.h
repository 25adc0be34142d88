// Inside the analyst: what the parts of lib/solve share while they work on one puzzle.
#pragma once

#include "logic/ladder.h"
#include "logic/rating.h"
#include "search/solver.h"
#include "solve/solve.h"

struct bs_analyst {
    const bs_shape *shape;
    bs_size size; // of `shape`, which its owner may free between calls
    bs_kernel kernel;
    bs_solver *solver;
    bs_ladder *ladder;
    bs_rater *rater;

    int64_t work; // left for this puzzle, in the ladder's search steps; may fall below 0
    const atomic_bool *cancel;

    bs_solutions solutions;
    bs_buffer reason;
    bs_history history;
    uint8_t reached[BS_MAX_CELLS];
    bs_position position; // where the last walk ended,
    bs_step step;         // and its last step
    bs_buffer branches;   // the walk's stack of open guesses
};

// Turns to a new puzzle. False when out of memory.
bool bs_analyst_begin(bs_analyst *analyst, const bs_shape *shape, bs_budget budget);

static inline bool bs_analyst_is_spent(const bs_analyst *analyst) {
    return analyst->work <= 0 || bs_cancelled(analyst->cancel);
}

// Searches that are paid for from the work left, and make at most `max_guesses`.
bs_verdict bs_analyst_solve(bs_analyst *analyst, const uint8_t *givens, uint64_t *guesses_made);
bs_search_result bs_analyst_count(bs_analyst *analyst, const uint8_t *givens, uint64_t max_guesses,
                                  int most, int *count);
bs_search_result bs_analyst_find_other(bs_analyst *analyst, const uint8_t *givens, int cell,
                                       uint64_t max_guesses);
