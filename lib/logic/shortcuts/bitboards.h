// The candidates of a classic 9x9 as sets of cells, beside its solution.
#pragma once

#include "logic/scan.h"
#include "logic/shortcuts/bands.h"

// The first house of each kind.
enum { BS_9X9_BOXES = 0, BS_9X9_ROWS = 9, BS_9X9_COLUMNS = 18, BS_9X9_HOUSES = 27 };

typedef struct {
    bs_cell_set houses[BS_9X9_HOUSES];
    uint32_t houses_of[81];
    const bs_pencil_grid *grid;
    const uint8_t *solution;
    bs_quad bands[BS_DIGIT_QUADS][BS_BANDS]; // each digit's places
    bs_cell_set places[9];                   // the same
    bs_cell_set open;                        // the cells with two candidates or more,
    bs_cell_set bivalue;                     // with two,
    bs_cell_set trivalue;                    // and with three
} bs_bitboards;

// Call once, before the first puzzle.
void bs_bitboards_init(bs_bitboards *boards);

// Brings `bands` up to date with the grid.
void bs_bitboards_read_bands(bs_bitboards *boards);

// Brings the sets of cells up to date with `bands`.
void bs_bitboards_read_sets(bs_bitboards *boards);

BS_INLINE bs_cell_set bs_lane_cells(const bs_quad *bands, int lane) {
    return bs_cell_set_of_bands(bands[0][lane], bands[1][lane], bands[2][lane]);
}

BS_INLINE bs_cell_set bs_peers_of(const bs_bitboards *boards, int cell) {
    return (bs_cell_set){boards->grid->peers[cell][0], boards->grid->peers[cell][1]};
}

BS_INLINE bs_mask bs_digits_of(const bs_bitboards *boards, int cell) {
    return boards->grid->position.candidates[cell];
}

BS_INLINE bs_cell_set bs_peers_of_any(const bs_bitboards *boards, bs_cell_set cells) {
    bs_cell_set peers = BS_NO_CELLS;
    for (bs_cell_walk at = bs_cells_of(cells); bs_next_cell(&at);) {
        peers |= bs_peers_of(boards, at.cell);
    }
    return peers;
}
