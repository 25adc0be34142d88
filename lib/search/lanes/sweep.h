// One sweep applies naked and hidden singles to every lane, without a branch.
//
// Singles that contradict each other may all be written, and found out later. That is sound, since
// a cell is filled only once: if a house gets a symbol twice it has too few cells for the others,
// and so one of them, or one of its cells, runs out of places before the board is full.
#pragma once

#include "search/lanes/planes.h"

enum { BS_CELL_NUMBER_BITS = BS_FIXED ? 7 : 9 };

// What a sweep found. A lane that is neither dead nor unfilled holds a solution.
typedef struct {
    bs_plane dead;     // a cell has no candidate, or a symbol no place
    bs_plane changed;  // a cell was filled
    bs_plane unfilled; // a cell is still empty
    // In binary, the first cell that had two candidates, or the cell count if none had.
    bs_plane pair_cell[BS_CELL_NUMBER_BITS];
} bs_sweep_report;

// Lanes count the cells before their first pair in Gray code, which flips one bit a step.
BS_INLINE void bs_sweep_pass_cell(bs_sweep_report *report, int cell, bs_plane no_pair_yet) {
    report->pair_cell[__builtin_ctz(cell + 1)] ^= no_pair_yet;
}

BS_INLINE void bs_sweep_decode_pair_cell(bs_sweep_report *report) {
    for (int bit = BS_CELL_NUMBER_BITS - 2; bit >= 0; bit--) {
        report->pair_cell[bit] ^= report->pair_cell[bit + 1];
    }
}

// Without `hidden`, only cells with one candidate are filled. sweep_9x9.h and sweep_any.h each
// define this.
static void bs_sweep(const bs_shape *shape, bs_planes *planes, bool hidden,
                     bs_sweep_report *report);
