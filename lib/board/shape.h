// A shape is cells and houses. Solvers read these tables and know nothing else of geometry.
// A shape never changes once made, so threads may share it.
#pragma once

#include <stdatomic.h>
#include <stdint.h>

#include "board/size.h"

enum {
    BS_MAX_CELLS = BS_MAX_SIDE * BS_MAX_SIDE,
    BS_MAX_HOUSES = 3 * BS_MAX_SIDE,
    BS_MAX_CELL_HOUSES = 5, // in the twin's shared box: the box, two rows and two columns
    BS_MAX_PEERS = 3 * BS_MAX_SIDE,
    BS_MAX_CROSSINGS = BS_MAX_SIDE * (BS_MAX_BOX_SIDE + 2),
    BS_NO_CELL = -1,
};

typedef enum { BS_BOX, BS_ROW, BS_COLUMN } bs_house_kind;

typedef struct {
    bs_house_kind kind;
    uint16_t cells[BS_MAX_SIDE]; // in reading order
} bs_house;

// The cells that a box shares with a row or a column.
typedef struct {
    uint8_t box;
    uint8_t line;
    uint8_t cell_count;
    uint16_t cells[BS_MAX_BOX_SIDE];
    uint16_t box_rest[BS_MAX_SIDE - 2]; // the other cells of the box: side - cell_count of them
    uint16_t line_rest[BS_MAX_SIDE - 2];
} bs_crossing;

typedef struct {
    uint8_t row; // in the frame, from 0
    uint8_t column;
    uint8_t house_count;
    uint8_t peer_count;
    uint8_t houses[BS_MAX_CELL_HOUSES]; // ascending, so box, row, column
} bs_cell;

typedef struct {
    bs_size size;
    bs_name name;
    int side;  // the number of symbols, and of cells in a house
    int frame; // rows and columns of the square that holds the board
    int cell_count;
    int house_count;
    int box_count;
    int crossing_count;
    bs_cell cells[BS_MAX_CELLS];               // in reading order
    bs_house houses[BS_MAX_HOUSES];            // boxes, then rows, then columns
    bs_crossing crossings[BS_MAX_CROSSINGS];   // by box, then by line
    int16_t cell_at[BS_MAX_SIDE][BS_MAX_SIDE]; // by row and column; BS_NO_CELL off the board
    uint16_t peers[][BS_MAX_PEERS];            // for each cell, house by house, without repeats
} bs_shape;

// NULL when out of memory.
bs_shape *bs_shape_new(bs_size size);
void bs_shape_free(bs_shape *shape);

// Whether two different cells share a house.
bool bs_cells_see(const bs_shape *shape, int a, int b);

// "r1c2".
bs_name bs_cell_name(const bs_shape *shape, int cell);

// "row 1", "box 5", or on the twin "row 7 of the upper grid".
bs_name bs_house_name(const bs_shape *shape, int house);

// Makes each shape on first use. Start from zeros; threads may share one.
typedef struct {
    _Atomic(bs_shape *) shapes[2][BS_MAX_BOX_SIDE + 1][BS_MAX_BOX_SIDE + 1];
} bs_shape_cache;

// NULL when out of memory. The shape lives until the cache is cleared.
const bs_shape *bs_shape_cache_get(bs_shape_cache *cache, bs_size size);
void bs_shape_cache_clear(bs_shape_cache *cache);
