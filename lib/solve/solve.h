// Everything that can be said of a puzzle's solutions: the verdict and why, the steps, a hint.
#pragma once

#include "board/puzzle.h"
#include "solve/analyst.h"
#include "solve/history.h"

enum { BS_MAX_GUESSES = 1000 }; // in one history

// Only a puzzle with one solution has a short path; any other gets the rating's.
typedef enum { BS_PATH_SHORT, BS_PATH_RATING, BS_PATH_COUNT } bs_path;

// By path, then NULL.
extern const char *const bs_path_names[BS_PATH_COUNT + 1];

// With neither of these, a hint is the steps up to the next placement.
typedef struct {
    bool all;               // every move on offer, each from the position as it stands
    bs_technique technique; // unless BS_NO_TECHNIQUE, only its moves: the simplest, or all
} bs_hint_request;

// {0} asks for the verdict, its reason and the solutions.
typedef struct {
    bool explain; // the whole history, wrong guesses included
    // The steps up to this many placements and nothing more: no solutions, whatever `explain` says.
    // A guess among them is a right one, if the puzzle has a solution.
    int placements;
    bs_path path;
    // Steps from the player's position, or NULL. There are none unless the puzzle is unique and
    // every entry is right. Leave `explain` and `placements` unset.
    const bs_hint_request *hint;
    bs_progress progress; // only a hint reads it, unless its candidates bind
    bool redundant;
    bs_budget budget;
    bool under_headline;           // the reason leaves the verdict to it, and says "clue"
    bs_first_symbol first_symbol;  // of the reason
    const bs_catalogue *catalogue; // its language, or NULL
} bs_solve_request;

// In reading order.
typedef struct {
    int count;
    uint16_t cells[BS_MAX_CELLS];
} bs_cell_list;

// What it points to lasts until the analyst's next call, and it borrows the shape and the givens.
typedef struct {
    const bs_shape *shape;
    const uint8_t *givens;
    bs_solve_request request;

    bs_verdict verdict;
    const char *reason; // a phrase that stands alone, such as "no solution..."; "" if unique
    int solution_count; // 0, 1 or 2
    const uint8_t *solutions[2];

    // Multiple: where the two solutions differ. Clash: the givens that clash. None: the cells that
    // have no candidate at the end of the steps, or those of the house that cannot be filled.
    bs_cell_list conflicts;
    // The givens that could each be removed. None: to make it solvable. Unique, on request: with
    // the solution still unique.
    bs_cell_list removable;
    bs_cell_list untested; // givens whose removal the budget did not settle
    bs_cell_list wrong;    // entries that differ from the solution
    bs_cell_list doubtful; // cells whose marks lack the solution, and are ignored

    const bs_history *steps; // on request, and always for a verdict of none; else NULL
    const uint8_t *reached; // with `steps`: the grid after the last of them, or where a hint starts
    int guesses;
    bool truncated; // the steps were cut by BS_MAX_GUESSES or the budget
    bool crowded;   // or a list of moves was, with more candidates than the chain finders take
} bs_solve_report;

// Fails only with BS_NO_MEMORY, or BS_CANCELLED. After BS_CANCELLED the report is still true: it
// holds what was known by then, as if the budget had run out.
bs_status bs_solve(bs_analyst *analyst, const bs_shape *shape, const uint8_t *givens,
                   const bs_solve_request *request, bs_solve_report *report, bs_error *error);
