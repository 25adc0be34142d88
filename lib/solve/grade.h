// Grades a puzzle, once it is proved to have one solution.
#pragma once

#include "board/grid.h"
#include "logic/rating.h"
#include "solve/solve.h"

// Each gives more than the one before, and takes longer.
typedef enum {
    BS_GRADE_VERDICT,
    BS_GRADE_LEVEL,
    BS_GRADE_TECHNIQUES, // adds the techniques used before any chain is needed
    BS_GRADE_RATING,     // adds rating, effort and the rest of the techniques
} bs_grade_depth;

// What it points to lasts until the analyst's next call, and it borrows the shape and the givens.
typedef struct {
    const bs_shape *shape;
    const uint8_t *givens;
    int clues;
    bs_verdict verdict;
    const char *reason; // as bs_solve gives it

    // Unless the puzzle is unique: NULL, BS_LEVEL_ANY and zeros.
    const uint8_t *solution;
    bs_level level;
    bs_rated rated;
    bool techniques_truncated; // they stop short of the solution
} bs_grade_report;

// The budget bounds the verdict. A rating has its own fixed bound, so that it is the same for
// every caller. Fails only with BS_NO_MEMORY, or BS_CANCELLED, after which the report is still true
// but may lack the verdict or the rating.
bs_status bs_grade(bs_analyst *analyst, const bs_shape *shape, const uint8_t *givens,
                   bs_grade_depth depth, bs_budget budget, bs_grade_report *report,
                   bs_error *error);

// The same after bs_solve, whose report stays true. No candidates of its request may bind.
bs_status bs_grade_solved(bs_analyst *analyst, const bs_solve_report *solved, bs_grade_depth depth,
                          bs_grade_report *report, bs_error *error);

// "hidden-single=41 x-wing=1".
void bs_write_techniques(bs_buffer *out, const bs_rated *rated);
