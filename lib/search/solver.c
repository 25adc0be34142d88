#include "search/solver.h"

#include <stdlib.h>
#include <string.h>

#include "search/learner.h"
#include "search/singles.h"

struct bs_solver {
    const bs_shape *shape;
    bs_learner *learner;
    bs_mask candidates[BS_MAX_CELLS];
};

bs_solver *bs_solver_new(const bs_shape *shape) {
    bs_solver *solver = malloc(sizeof *solver);
    if (!solver) {
        return NULL;
    }
    solver->shape = shape;
    solver->learner = bs_learner_new(shape);
    if (!solver->learner) {
        free(solver);
        return NULL;
    }
    return solver;
}

void bs_solver_free(bs_solver *solver) {
    if (solver) {
        bs_learner_free(solver->learner);
        free(solver);
    }
}

// Looks for `wanted` solutions within the solver's candidates. BS_SEARCH_NONE means that there are
// no more than those counted in `solutions`.
static bs_search_result search(bs_solver *solver, int wanted, const uint8_t *preferred,
                               bs_random random, bs_search_limit *limit, bs_solutions *solutions) {
    const bs_shape *shape = solver->shape;
    solutions->count = 0;
    bs_singles_result singles = bs_singles_apply(shape, solver->candidates);
    if (singles == BS_SINGLES_BROKEN) {
        return BS_SEARCH_NONE;
    }
    for (int cell = 0; cell < shape->cell_count; cell++) {
        solutions->grids[0][cell] = (uint8_t)bs_mask_first(solver->candidates[cell]);
    }
    if (singles == BS_SINGLES_SOLVED) {
        solutions->count = 1;
        return wanted == 1 ? BS_SEARCH_FOUND : BS_SEARCH_NONE;
    }
    memcpy(solutions->grids[1], solutions->grids[0], shape->cell_count);
    bs_learner_start(solver->learner, solver->candidates, preferred, random);
    bs_search_result result = BS_SEARCH_FOUND;
    while (result == BS_SEARCH_FOUND && solutions->count < wanted) {
        result = bs_learner_next(solver->learner, limit, solutions->grids[solutions->count]);
        solutions->count += result == BS_SEARCH_FOUND;
    }
    return result;
}

bs_verdict bs_solver_solve(bs_solver *solver, const uint8_t *givens, bs_search_limit *limit,
                           bs_solutions *solutions) {
    if (!bs_singles_start(solver->shape, givens, solver->candidates)) {
        solutions->count = 0;
        return BS_CLASH;
    }
    switch (search(solver, 2, NULL, (bs_random){0}, limit, solutions)) {
    case BS_SEARCH_FOUND:
        return BS_MULTIPLE;
    case BS_SEARCH_NONE:
        return solutions->count == 1 ? BS_UNIQUE : BS_NO_SOLUTION;
    default:
        return BS_UNDECIDED;
    }
}

bs_search_result bs_solver_find_other(bs_solver *solver, const uint8_t *givens,
                                      const uint8_t *solution, int cell, bs_search_limit *limit) {
    bs_singles_start(solver->shape, givens, solver->candidates);
    solver->candidates[cell] &= ~bs_mask_of(solution[cell]);
    if (solver->candidates[cell] == 0) {
        return BS_SEARCH_NONE;
    }
    bs_solutions found;
    return search(solver, 1, solution, (bs_random){0}, limit, &found);
}

bs_search_result bs_solver_complete(bs_solver *solver, uint8_t *grid, bs_random *random,
                                    bs_search_limit *limit) {
    if (!bs_singles_start(solver->shape, grid, solver->candidates)) {
        return BS_SEARCH_NONE;
    }
    bs_solutions found;
    bs_random choices = {bs_random_next(random)};
    bs_search_result result = search(solver, 1, NULL, choices, limit, &found);
    if (result == BS_SEARCH_FOUND) {
        memcpy(grid, found.grids[0], solver->shape->cell_count);
    }
    return result;
}
