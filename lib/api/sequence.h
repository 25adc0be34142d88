// A recipe's puzzles one at a time, from a generator that works in batches.
#pragma once

#include "generate/generator.h"

typedef struct bs_sequence bs_sequence;

// Checks the recipe and copies it. `cancel` may be NULL.
bs_status bs_sequence_new(const bs_recipe *recipe, const atomic_bool *cancel,
                          bs_sequence **sequence, bs_error *error);
void bs_sequence_free(bs_sequence *sequence);

// The puzzle's lines last until the next call. After a failure the sequence is only to be freed.
bs_status bs_sequence_next(bs_sequence *sequence, bs_puzzle *puzzle, bs_error *error);
