// Solves as a person would: the simplest deduction first, a guess when there is none, and back to
// the last guess after a contradiction.
#pragma once

#include "solve/workspace.h"

typedef enum {
    BS_WALK_SOLVED,
    BS_WALK_REFUTED, // a contradiction with no guess in force
    BS_WALK_PAUSED,  // it made the placements that were asked for
    BS_WALK_CUT,     // by BS_MAX_GUESSES or the budget
    BS_WALK_NO_MEMORY,
} bs_walk_end;

// Walks from `start`, which has no clash, as the report's request and verdict say. Fills in
// `steps`, `reached`, `guessed` and `truncated`. If no solution is known it goes on past the
// steps that are asked for, to find the contradiction.
bs_walk_end bs_walk(bs_analyst *analyst, const uint8_t *start, bs_solve_report *report);
