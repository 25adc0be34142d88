// Quick ways to the moves of the rating's ladder on a classic 9x9, where generating spends its
// time. Most rungs have no move most of the time, so each gets a screen in front of its finder.
#pragma once

#include "logic/shortcuts/cycles.h"
#include "logic/shortcuts/screens.h"
#include "simd/dispatch.h"

typedef struct bs_shortcuts {
    bs_links links;
    bs_bitboards boards;
    bs_cycle_memory cycles;
    bs_consequences consequences;
    bs_kernel kernel;
    int rating_so_far; // if set, only the moves rated higher are sure to be the finders' own
    // What the screens of earlier rungs found in this climb.
    uint32_t lock_houses;
    uint32_t subset_houses;
    bs_leads leads;
} bs_shortcuts;

// Call once, before the first puzzle.
void bs_shortcuts_init(bs_shortcuts *shortcuts);

void bs_shortcuts_start(bs_shortcuts *shortcuts, bs_kernel kernel, const bs_pencil_grid *grid,
                        const uint8_t *solution);

// Finds the move that the technique's finder would. Every lower rung must just have been tried in
// this way, and have had no move.
bs_finder bs_find_by_shortcut;
