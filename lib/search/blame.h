// Turns a conflict into a clause that explains it. The conflict's literals are replaced by their
// reasons, latest first, until just one is left from the last guess. Literals that the others
// imply are then dropped.
#pragma once

#include "search/trail.h"

typedef struct {
    bs_literal *clause; // all false; the first is the one from the last guess
    int length;
    int glue;      // how many guesses its literals come from
    int *involved; // the variables that took part in the conflict
    int involved_count;

    // Clear between calls.
    uint8_t *marks;   // by variable
    bool *depth_seen; // by depth
    int marked_count; // `involved` lists these too, after its own
} bs_blame;

// False when out of memory. Either way it must be freed.
bool bs_blame_init(bs_blame *blame, int max_variables);
void bs_blame_free(bs_blame *blame);

// The trail must hold a guess.
void bs_blame_conflict(bs_blame *blame, const bs_trail *trail, bs_reason conflict);
