// Inside the analyst: what the parts of lib/solve share while they work on one puzzle.
#pragma once

#include "logic/ladder.h"
#include "search/solver.h"
#include "solve/solve.h"

struct bs_analyst {
    const bs_shape *shape;
    uint64_t shape_id; // of `shape`, which its owner may free between calls
    bs_kernel kernel;
    bs_solver *solver;
    bs_climber *climber;

    int64_t work; // left for this puzzle, in the ladder's search steps; may fall below 0
    const atomic_bool *cancel;

    const bs_mask *allowed; // candidates that are part of the problem, or NULL
    bs_solutions solutions;
    bs_buffer reason;
    bs_history history;
    bs_history moves; // on offer in one position
    uint8_t reached[BS_MAX_CELLS];
    bs_position start;    // of the steps
    bs_position position; // where the last walk ended,
    bs_step step;         // and its last step
    bs_buffer branches;   // the walk's stack of open guesses
};

static inline void bs_cell_list_add(bs_cell_list *list, int cell) {
    list->cells[list->count++] = (uint16_t)cell;
}

// Turns to a new puzzle. False when out of memory.
bool bs_analyst_begin(bs_analyst *analyst, const bs_shape *shape, bs_budget budget);

static inline bool bs_analyst_is_spent(const bs_analyst *analyst) {
    return analyst->work <= 0 || bs_cancelled(analyst->cancel);
}

// Searches that are paid for from the work left, and make at most `max_guesses`.
bs_verdict bs_analyst_solve(bs_analyst *analyst, const uint8_t *givens, uint64_t *guesses_made);
bs_search_result bs_analyst_search(bs_analyst *analyst, const bs_query *query, uint64_t max_guesses,
                                   bs_solutions *found);

// Tries the puzzle without each given in turn, for a verdict of unique or none. Fills in
// `removable` and `untested`.
void bs_find_removable(bs_analyst *analyst, bs_solve_report *report);

typedef enum {
    BS_WALK_DONE,    // it solved the puzzle, or made the placements that were asked for
    BS_WALK_REFUTED, // a contradiction with no guess in force
    BS_WALK_CUT,     // by BS_MAX_GUESSES or the budget
    BS_WALK_NO_MEMORY,
} bs_walk_end;

// Walks from the analyst's start, which has no clash, for so many placements, or with 0 to the end.
// Fills in `steps`, `reached`, `guesses` and `truncated`. If no solution is known it goes on past
// the steps that are asked for, to find the contradiction.
bs_walk_end bs_walk(bs_analyst *analyst, int placements, bs_solve_report *report);

// For climbs on a unique puzzle that are not the rating's. The caller sets the ladder.
static inline bs_climb_settings bs_tutor_settings(const bs_analyst *analyst, int64_t *work) {
    return (bs_climb_settings){.unique = true,
                               .givens_suffice = !analyst->allowed,
                               .budget = work,
                               .cancel = analyst->cancel,
                               .every_house = true};
}

// Writes the short path's next move from the analyst's position as its step, and takes the cost off
// *work. BS_LADDER_STUCK if not even the rating's ladder has one.
bs_ladder_result bs_choose_move(bs_analyst *analyst, int64_t *work);

// Leaves out of the history, which has no guess, each step that removes only what no later step
// needs gone. False when out of memory, here and below.
bool bs_prune(bs_analyst *analyst);

// After the verdict. Fills in `wrong`, `doubtful` and all that a walk does.
bool bs_hint(bs_analyst *analyst, bs_solve_report *report);

// Makes the history the moves that a hint asks for from the analyst's start. Sets `truncated` and
// `crowded`.
bool bs_list_moves(bs_analyst *analyst, bs_solve_report *report);

// Why a puzzle is not unique. Each function writes the analyst's reason and the report's conflicts.
void bs_reason_for_clash(bs_analyst *analyst, bs_solve_report *report);
void bs_reason_for_multiple(bs_analyst *analyst, bs_solve_report *report);
void bs_reason_for_undecided(bs_analyst *analyst, const bs_solve_report *report,
                             uint64_t guesses_made);

// After the walk, which `refuted` the puzzle or was cut, and the search for removable givens.
void bs_reason_for_none(bs_analyst *analyst, bool refuted, bs_solve_report *report);
