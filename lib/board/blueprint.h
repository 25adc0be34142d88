// Where a board's houses lie: all that a shape is built from.
#pragma once

#include "board/pieces.h"

enum { BS_MAX_GRIDS = 5, BS_MAX_RULE_HOUSES = 4, BS_MAX_HIDDEN_HOUSES = 5 };

// A square of `side` rows and columns. Grids that overlap share whole boxes.
typedef struct {
    uint8_t top; // in the frame, from 0
    uint8_t left;
    const char *name; // a message, such as "the upper grid"; NULL for a board's only grid
} bs_grid_place;

// A house that is no row, column or box, such as a diagonal.
typedef struct {
    const char *name;            // a message, in which {number} counts the extra houses
    uint16_t cells[BS_MAX_SIDE]; // in reading order
} bs_extra_house;

typedef struct {
    bs_size size;
    int grid_count;
    bs_grid_place grids[BS_MAX_GRIDS];
    const uint8_t *regions; // each cell's box, from 0; NULL for the size's rectangles
    int extra_count;
    const bs_extra_house *extras; // besides the diagonals or windows that the size calls for
    const bs_pieces *pieces;      // settled, or NULL
} bs_blueprint;

bs_blueprint bs_blueprint_of(bs_size size);

// Writes a size's diagonals or windows, and returns how many.
int bs_size_rule_houses(bs_size size, bs_extra_house houses[BS_MAX_RULE_HOUSES]);

// Writes the houses that follow from a size's rules but are not drawn, and returns how many. They
// are in no shape, since levels and explanations leave them out, but they shorten a search.
int bs_size_hidden_houses(bs_size size, bs_extra_house houses[BS_MAX_HIDDEN_HOUSES]);

// Rows and columns of the square that holds the board.
int bs_blueprint_frame(const bs_blueprint *blueprint);
int bs_size_frame(bs_size size);

// How many grids cover a place in the frame.
int bs_blueprint_grids_at(const bs_blueprint *blueprint, int row, int column);
