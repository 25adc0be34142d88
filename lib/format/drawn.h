// Puzzles drawn as a grid, a row to a line: .sdk, .ss, QSudoku, forum posts and spreadsheets.
#pragma once

#include "format/block.h"

typedef enum {
    BS_DRAWN_NOTHING,    // the first line starts no grid, and has been left in the window
    BS_DRAWN_STRAY,      // the same, though it looks like a row
    BS_DRAWN_ENTRY,      // a puzzle or a fault
    BS_DRAWN_CANDIDATES, // a grid of pencil marks, found as a fault
} bs_drawn;

// Reads a grid from the front of the window. `block` is room to work in.
bs_drawn bs_read_drawn(bs_window *window, bs_block *block, bs_size title, bs_finding *finding);
