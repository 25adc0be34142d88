// Conflict-driven search. At each dead end it works out which earlier facts were to blame, keeps
// that as a clause so as never to repeat the mistake, and jumps back past the guesses that played
// no part. It guesses where the recent conflicts were, and restarts often, keeping what it learned.
#pragma once

#include "search/solver.h"

typedef struct bs_learner bs_learner;

// NULL when out of memory.
bs_learner *bs_learner_new(const bs_shape *shape);
void bs_learner_free(bs_learner *learner);

// Forgets everything and takes a board on which singles are stuck. Guesses follow the grid
// `preferred`, unless that is NULL; `random` makes the choices that are left.
void bs_learner_start(bs_learner *learner, const bs_mask *candidates, const uint8_t *preferred,
                      bs_random random);

// Writes a solution's values into the cells that were open. Each further call, up to 1,000, looks
// for a new solution.
bs_search_result bs_learner_next(bs_learner *learner, bs_search_limit *limit, uint8_t *grid);
