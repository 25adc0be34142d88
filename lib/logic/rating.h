// Rates a puzzle on the Sudoku Explainer scale and estimates how long a person takes to solve it.
#pragma once

#include "base/util.h"
#include "logic/technique.h"
#include "simd/dispatch.h"

typedef struct bs_climber bs_climber; // logic/ladder.h makes one

typedef struct {
    // In tenths; 0 for none. Once the rating is known to be higher, work stops: the result is
    // then above the ceiling, perhaps as a lower bound, and has no effort.
    int ceiling;
    const atomic_bool *cancel;
    bool skip_techniques; // their counts are not wanted, which makes easy puzzles faster
    bs_kernel kernel;
} bs_rate_settings;

typedef struct {
    bs_rating rating;    // 1.0 for a grid with no empty cell; 0 for a killer
    int effort;          // seconds; 0 unless the board is a classic 9x9
    const char *hardest; // the first step with that rating; NULL if it is a lower bound
    int techniques[BS_TECHNIQUE_COUNT]; // how many steps used each, as far as the path went
} bs_rated;

// The givens must have `solution` as their only solution. `settings` may be NULL.
// The scale knows no cages, so a killer gets zeros. False if cancelled.
bool bs_rate(bs_climber *climber, const bs_shape *shape, const uint8_t *givens,
             const uint8_t *solution, const bs_rate_settings *settings, bs_rated *rated);
