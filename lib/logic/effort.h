// Estimates how many seconds a typical player takes over a 9x9. docs/grading.md has the model.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/parse.h"
#include "board/cell_set.h"
#include "simd/dispatch.h"

// What a pass over the grid places, easiest first.
typedef enum {
    BS_BOX_PASS,   // hidden singles in boxes
    BS_LINE_PASS,  // hidden singles in rows and columns
    BS_NAKED_PASS, // naked singles
    BS_STUCK_PASS, // with no single on offer, the first cell with the fewest candidates
} bs_pass;

// How the model's player got through a puzzle.
typedef struct {
    int filled;
    int milliseconds; // spent on passes
    bs_pass hardest;
    bool needed_lines; // a line pass was the hardest, and full houses could not stand in for it
    // The cells that hidden singles fill from the start, and those that later took more than hidden
    // singles. Once the second are filled, by any means, hidden singles finish the puzzle.
    bs_cell_set opening;
    bs_cell_set obstacles;
} bs_play;

bs_play bs_play_through(bs_kernel kernel, const uint8_t *givens, const uint8_t *solution);

typedef bs_play bs_play_function(const uint8_t *givens, const uint8_t *solution);
bs_play_function BS_BUILDS(bs_play_through, 9x9);

// `rating` is in tenths.
int bs_effort_seconds(bs_play play, int rating);

// Keeps the ratings that would put the effort in a range. False if there is none.
bool bs_narrow_to_effort(bs_range *ratings, bs_play play, bs_range effort);
