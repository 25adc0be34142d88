// A ladder is techniques in the order in which they are tried. A climb finds the next move from a
// position, or all of them.
#pragma once

#include "logic/scan.h"
#include "simd/dispatch.h"

typedef struct {
    const bs_technique *rungs; // each has a finder
    int count;
} bs_ladder;

// Sudoku Explainer's, whose ratings never fall, and common peers for the variants that have them.
// docs/grading.md lists its rungs.
extern const bs_ladder bs_rating_ladder;

// The ladders of explanations. No move is on two of them, though one effect may be.
// The basics: singles, locked candidates and subsets, with no direct moves. A variant adds common
// peers, the law of leftovers, and a killer's sums.
bs_ladder bs_basics_for(const bs_shape *shape);
// Named patterns that are not found as chains: fish, wings, uniqueness, finned fish.
extern const bs_ladder bs_pattern_ladder;
// The shortest alternating chain between each two ends, with all that it removes, under the name
// that players know. They come cheapest first, and no two remove the same.
extern const bs_ladder bs_chain_ladder;

// For when those have nothing: ALS-XZ, aligned exclusion and the chains that branch, or in a killer
// the trial.
bs_ladder bs_last_resort_for(const bs_shape *shape);

// What follows a killer's basics in place of the rating's ladder: fish, wings and the trial.
extern const bs_ladder bs_killer_ladder;

// Without its top rungs, as far as they are rated above `rating`.
bs_ladder bs_ladder_up_to(bs_ladder ladder, int rating);

typedef struct {
    bs_ladder ladder;
    bool unique; // the puzzle is proved to have one solution, so uniqueness techniques may run
    // The givens alone prove it: no candidates were struck out as part of the problem.
    bool givens_suffice;
    // Search steps left, or NULL for no limit. One budget can span many calls. The first rungs, as
    // far as they are of medium level, cost nothing. A step takes in the order of ten nanoseconds.
    int64_t *budget;
    const atomic_bool *cancel;
    int most_links;   // strong ones, in a chain of bs_chain_ladder; 0 for any number
    bool every_house; // a naked subset clears each house that it lies in; the rating's clears one
} bs_climb_settings;

typedef enum {
    BS_LADDER_STEP,      // `step` is a deduction or a contradiction
    BS_LADDER_SOLVED,    // no cell is empty
    BS_LADDER_STUCK,     // no permitted technique applies
    BS_LADDER_EXHAUSTED, // cancelled, out of budget, or too large a position for the next rung
} bs_ladder_result;

// Working memory for one thread and any shape: a few megabytes, of which a small board touches
// little. It keeps no state that affects results.
typedef struct bs_climber bs_climber;

// NULL when out of memory. Release it with free.
bs_climber *bs_climber_new(void);

// A deduction holds in every solution of the position, whether it has none, one or many, and
// always changes it. The position is left as it is: apply the step to go on.
bs_ladder_result bs_next_move(bs_climber *climber, const bs_position *position,
                              const bs_climb_settings *settings, bs_step *step);

// Hands the sink the deductions of every rung, from a position that shows no contradiction. One
// effect may come several times, by different arguments. False if it was cut short.
bool bs_all_moves(bs_climber *climber, const bs_position *position,
                  const bs_climb_settings *settings, bs_sink *sink, void *context);

// The same for one technique, whatever the ladder, even where a simpler one does as much. A special
// case goes by the name asked for: every skyscraper is a turbot fish too.
bool bs_moves_of(bs_climber *climber, const bs_position *position,
                 const bs_climb_settings *settings, bs_technique technique, bs_sink *sink,
                 void *context);

// Sets the scan to work on a copy of the position, which is returned for moves to be applied to.
bs_pencil_grid *bs_climber_load(bs_climber *climber, const bs_position *position, bs_scan *scan);

// Speeds up a loaded scan that will climb bs_rating_ladder on a classic 9x9. No move may contradict
// `solution`. It finds the same moves, but cannot explain them, list them all or keep to a budget.
void bs_climber_take_shortcuts(bs_climber *climber, bs_kernel kernel, const uint8_t *solution,
                               bs_scan *scan);

// Tries each rung in turn on the scan's grid. `*cleared` is how many it found to have no move.
bs_ladder_result bs_climb(bs_scan *scan, bs_ladder ladder, bool unique, int *cleared);
