// Digs to a level: a clue goes only if that level's techniques deduce it again, which proves that
// one solution remains without any search.
#include <stdlib.h>

#include "generate/dig.h"
#include "logic/level.h"

enum { MOST_LANES = 16 };

// Tries each remaining orbit again, in a new order, with search as the check.
static void dig_on_by_search(const bs_batch *batch, bs_dig *dig) {
    dig->orbits_left = batch->orbit_count;
    bs_random_order(&dig->attempt->random, dig->order, batch->orbit_count);
    dig->orbit = &(const bs_orbit){0};
    while (!bs_cancelled(batch->cancel) && bs_dig_advance(batch, dig, NULL, NULL)) {
        if (!bs_dig_prove(batch, dig)) {
            bs_dig_restore(batch, dig, NULL, NULL);
        }
    }
}

// Brings a lane to its next check, moving on to new attempts as needed. False if none is left.
static bool next_check(const bs_batch *batch, bs_level level, bs_dig *dig, int *started) {
    while (!dig->attempt || !bs_dig_advance(batch, dig, NULL, NULL)) {
        if (dig->attempt && level == BS_DIFFICULT) {
            dig_on_by_search(batch, dig);
        }
        dig->attempt = NULL;
        if (*started == batch->attempt_count) {
            return false;
        }
        bs_dig_start(batch, dig, &batch->attempts[(*started)++]);
    }
    return true;
}

bool BS_BUILT(bs_dig_by_logic)(bs_batch *batch, bs_level level) {
    int lanes = bs_level_lanes(batch->shape, batch->kernel);
    bs_dig *digs = calloc((size_t)lanes, sizeof *digs);
    if (!digs) {
        return false;
    }
    for (int started = 0, count = 1; count > 0 && !bs_cancelled(batch->cancel);) {
        bs_level_question questions[MOST_LANES];
        bs_dig *asking[MOST_LANES];
        count = 0;
        for (bs_dig *dig = digs; dig < digs + lanes; dig++) {
            if (next_check(batch, level, dig, &started)) {
                questions[count] = (bs_level_question){dig->attempt->givens, dig->attempt->solution,
                                                       dig->cell, BS_LEVEL_ANY};
                asking[count++] = dig;
            }
        }
        bs_levels(batch->shape, batch->kernel, BS_MIN(level, BS_HARD), questions, count,
                  batch->cancel);
        for (int i = 0; i < count; i++) {
            if (questions[i].level == BS_DIFFICULT) {
                bs_dig_restore(batch, asking[i], NULL, NULL);
            }
        }
    }
    free(digs);
    return true;
}
