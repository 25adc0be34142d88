// Picks the next guess: a cell with few candidates that took part in many recent conflicts, and
// there the preferred value, else the one that it last held. Weights are integers, so that every
// CPU picks alike.
#pragma once

#include "base/random.h"
#include "search/trail.h"

typedef struct {
    const bs_cover *cover;
    bs_random random;
    uint32_t bump; // what a conflict adds to a weight; it grows, so old conflicts fade
    uint32_t weights[BS_MAX_CELLS]; // by open cell
    // By open cell: a position in its group, as a bit, or 0.
    uint32_t preferred[BS_MAX_CELLS];
    uint32_t last_held[BS_MAX_CELLS];
} bs_chooser;

// `preferred` is a grid, or NULL.
void bs_chooser_start(bs_chooser *chooser, const bs_cover *cover, const uint8_t *preferred,
                      bs_random random);

void bs_chooser_note_conflict(bs_chooser *chooser, const int *variables, int count);

// Notes the values that a backjump to `depth` is about to take back.
void bs_chooser_remember(bs_chooser *chooser, const bs_trail *trail, int depth);

// BS_NO_LITERAL when every cell is settled. The trail must be fully propagated.
bs_literal bs_chooser_pick(bs_chooser *chooser, const bs_trail *trail);
