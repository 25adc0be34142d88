// The five levels. A level is the first whose techniques solve the puzzle, in whatever order.
#pragma once

#include <stdatomic.h>

#include "board/puzzle.h"
#include "simd/dispatch.h"

typedef struct {
    const uint8_t *givens;
    const uint8_t *solution; // any solution of the givens
    int goal;                // the one cell that must be deduced, or BS_NO_CELL for all
    bs_level level;          // the answer
} bs_level_question;

// Answers many questions at once, one in each vector lane. Techniques above `ceiling` are not
// tried: what the rest cannot deduce is BS_DIFFICULT. After a cancel the answers mean nothing.
void bs_levels(const bs_shape *shape, bs_kernel kernel, bs_level ceiling,
               bs_level_question *questions, int count, const atomic_bool *cancel);

// For one puzzle, which fills one lane: wider vectors would gain nothing, so it takes no kernel.
bs_level bs_level_of(const bs_shape *shape, const uint8_t *givens, const uint8_t *solution);

// The builds of level.kernel.c.
typedef void bs_levels_function(const bs_shape *shape, bs_level ceiling,
                                bs_level_question *questions, int count, const atomic_bool *cancel);
bs_levels_function BS_BUILDS(bs_levels, 9x9), BS_BUILDS(bs_levels, small),
    BS_BUILDS(bs_levels, large);
