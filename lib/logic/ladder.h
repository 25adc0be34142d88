// The ladder of techniques: finds the next step from a position, simplest technique first.
#pragma once

#include "base/util.h"
#include "logic/position.h"

// Useful places to stop climbing. docs/grading.md lists every rung.
enum {
    BS_RUNG_SINGLES = 5,   // with direct pointing, claiming and hidden pairs
    BS_RUNG_LOCKED = 7,    // locked candidates
    BS_RUNG_PATTERNS = 21, // everything short of chains
    BS_RUNG_CHAINS = 22,   // cycles and simple forcing chains
    BS_RUNG_DYNAMIC = 26,
    BS_RUNG_COUNT = 27,
};

typedef struct {
    bool unique;      // the puzzle is proved to have one solution, so uniqueness techniques may run
    int highest_rung; // 0 for all
    // Search steps left, or NULL for no limit. Rungs past locked candidates count it down, so one
    // budget can span many calls, and those up to locked candidates still work once it is spent.
    // A search step takes in the order of ten nanoseconds.
    int64_t *budget;
    const atomic_bool *cancel;
} bs_ladder_settings;

typedef enum {
    BS_LADDER_STEP,      // `step` is a deduction or a contradiction
    BS_LADDER_SOLVED,    // no cell is empty
    BS_LADDER_STUCK,     // no permitted technique applies
    BS_LADDER_EXHAUSTED, // the budget ran out, or the position is too large for the next rung
    BS_LADDER_CANCELLED,
} bs_ladder_result;

// Working memory for one thread and any shape. It keeps no state that affects results.
typedef struct bs_ladder bs_ladder;

// NULL when out of memory.
bs_ladder *bs_ladder_new(void);
void bs_ladder_free(bs_ladder *ladder);

// A deduction holds in every solution of the position, whether it has none, one or many, and
// always changes it. The position is left as it is: apply the step to go on.
bs_ladder_result bs_ladder_next(bs_ladder *ladder, const bs_position *position,
                                const bs_ladder_settings *settings, bs_step *step);
