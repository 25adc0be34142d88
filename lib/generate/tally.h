// Turns a recipe's attempts, taken in order, into a stream that never repeats a puzzle and that
// ends by itself when no more are coming. The stream does not depend on how attempts are batched.
#pragma once

#include "generate/recipe.h"

typedef struct {
    const bs_recipe *recipe; // borrowed
    uint64_t accepted;

    uint64_t deadline; // the first attempt that comes too late
    uint8_t *seen;     // a Bloom filter, or NULL where repeats are not to be feared
} bs_tally;

bs_status bs_tally_init(bs_tally *tally, const bs_recipe *recipe, bs_error *error);
void bs_tally_free(bs_tally *tally);

// Whether the puzzle of this attempt belongs to the stream. `givens` is its line.
bool bs_tally_accept(bs_tally *tally, uint64_t attempt, const char *givens);

// BS_SHORT, with the reason, if the stream has ended before attempt `next`.
bs_status bs_tally_check(const bs_tally *tally, uint64_t next, bs_error *error);
