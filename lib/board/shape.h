// A shape is cells and houses. Solvers and drawings read these tables and know nothing else of
// geometry. A shape never changes once made, so threads may share it.
#pragma once

#include <stdatomic.h>
#include <stddef.h>

#include "board/blueprint.h"

// A blueprint that needs more is refused.
enum {
    BS_MAX_CELLS = BS_MAX_SIDE * BS_MAX_SIDE,
    BS_MAX_HOUSES = 136,
    BS_MAX_CELL_HOUSES = 8,
    BS_MAX_PEERS = 3 * BS_MAX_SIDE,
    BS_MAX_CROSSINGS = BS_MAX_SIDE * (BS_MAX_BOX_SIDE + 2),
    BS_MAX_SIGHTINGS = 6144,
};

enum { BS_NO_CELL = -1 };

typedef enum { BS_BOX, BS_ROW, BS_COLUMN, BS_EXTRA, BS_HOUSE_KIND_COUNT } bs_house_kind;

typedef struct {
    bs_house_kind kind;
    uint16_t cells[BS_MAX_SIDE]; // in reading order
} bs_house;

// board/words.h puts it into a reader's language.
typedef struct {
    const char *message; // such as "row {number} of {grid}"
    const char *grid;
    int number;
} bs_house_name;

// Two or more cells that a box shares with a row or a column. An extra house is the `line` to a box
// or an earlier extra house, and the `box` to a row or a column.
typedef struct {
    uint8_t box;
    uint8_t line;
    uint8_t cell_count;
    uint16_t cells[BS_MAX_SIDE];
    uint16_t box_rest[BS_MAX_SIDE - 2]; // the other cells of the box: side - cell_count of them
    uint16_t line_rest[BS_MAX_SIDE - 2];
} bs_crossing;

// A cell that sees two or more cells of a house which it is not in.
typedef struct {
    uint8_t house;
    uint16_t cell;
    uint32_t unseen; // the other positions in the house, as bits
} bs_sighting;

// Cells that differ and add up to the sum.
typedef struct {
    uint8_t sum;
    uint8_t cell_count;
    uint16_t cells[BS_MAX_KILLER_SIDE]; // in reading order
} bs_cage;

typedef struct {
    uint8_t row; // in the frame, from 0
    uint8_t column;
    uint8_t house_count;
    uint8_t peer_count;
    uint8_t houses[BS_MAX_CELL_HOUSES]; // ascending, so its box comes first
    uint8_t cage;                       // or BS_NO_CAGE
    bool shaded;                        // it lies in several grids, or in an extra house
} bs_cell;

typedef struct {
    uint64_t id; // a hash of houses and cages: what a table derived from a shape is kept under
    bs_size size;
    bs_name name;
    bool classic; // one grid of rows, columns and rectangular boxes, and no more
    int side;     // the number of symbols, and of cells in a house
    int frame;    // rows and columns of the square that holds the board
    int grid_count;
    int cell_count;
    int house_count;
    int box_count;
    int crossing_count;
    int sighting_count; // 0 where crossings say as much, and for a killer
    int cage_count;
    bs_pieces pieces;            // of a jigsaw or a killer
    bs_layout_text layout;       // the same as text; empty for any other shape
    bs_cage cages[BS_MAX_CAGES]; // in the order of their first cells
    bs_cell cells[BS_MAX_CELLS]; // in reading order
    // Boxes, which hold each cell once; each grid's rows; each grid's columns; extra houses.
    bs_house houses[BS_MAX_HOUSES];
    bs_house_name house_names[BS_MAX_HOUSES];
    bs_crossing crossings[BS_MAX_CROSSINGS];   // by box, then by line
    bs_sighting sightings[BS_MAX_SIGHTINGS];   // by house
    int16_t cell_at[BS_MAX_SIDE][BS_MAX_SIDE]; // by row and column; BS_NO_CELL off the board
    uint16_t peers[][BS_MAX_PEERS];            // for each cell, by house and then in its cage
} bs_shape;

// A shape is one allocation: release it with free.
bs_status bs_shape_from_blueprint(const bs_blueprint *blueprint, bs_shape **shape, bs_error *error);

// The shape of a jigsaw or a killer. The pieces must be settled.
bs_status bs_shape_from_pieces(bs_size size, const bs_pieces *pieces, bs_shape **shape,
                               bs_error *error);

// The shape of a size. NULL when out of memory. Without its pieces, a jigsaw has rows for regions
// and a killer has no cages: such a shape serves for cells and their names, never for solving.
bs_shape *bs_shape_new(bs_size size);

// Holds the shape of one puzzle at a time, for one thread. Start from {0}, and free `shape`.
typedef struct {
    bs_shape *shape;
} bs_shape_slot;

// The shape of any puzzle, which lasts until the slot is asked for another. `layout` is as for
// bs_pieces_parse.
bs_status bs_shape_for(bs_shape_slot *slot, bs_size size, const char *layout,
                       const bs_shape **shape, bs_error *error);

// A puzzle's `layout`: NULL for a shape without pieces.
static inline const char *bs_shape_layout(const bs_shape *shape) {
    return shape->layout.text[0] ? shape->layout.text : NULL;
}

// "r1c2".
bs_name bs_cell_name(const bs_shape *shape, int cell);

// Makes each size's shape on first use. Start from zeros; threads may share one.
typedef struct {
    _Atomic(bs_shape *) shapes[BS_MAX_SIZES];
} bs_shape_cache;

// NULL when out of memory. The shape lives until the cache is cleared.
const bs_shape *bs_shape_cache_get(bs_shape_cache *cache, bs_size size);
void bs_shape_cache_clear(bs_shape_cache *cache);
