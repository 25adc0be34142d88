// A grid is `uint8_t[cell_count]`: 0 for an empty cell, else a value from 1 to the side.
// Its line is the same as text: '.', then 1-9 and A-W.
#pragma once

#include <stdint.h>

#include "board/shape.h"

// A set of values: bit v - 1 stands for value v.
typedef uint32_t bs_mask;

static inline bs_mask bs_mask_of(int value) {
    return (bs_mask)1 << (value - 1);
}

static inline bs_mask bs_mask_all(int side) {
    return UINT32_MAX >> (32 - side);
}

static inline int bs_mask_count(bs_mask mask) {
    return __builtin_popcount(mask);
}

// The lowest value of a set that is not empty.
static inline int bs_mask_first(bs_mask mask) {
    return __builtin_ctz(mask) + 1;
}

static inline char bs_symbol(int value) {
    return (char)(value == 0 ? '.' : value < 10 ? '0' + value : 'A' + value - 10);
}

// What a file writes for the value 1. Values go on through the digits and then the letters.
typedef enum { BS_FROM_ONE, BS_FROM_ZERO, BS_FROM_A } bs_first_symbol;

// For text that answers a person in their own symbols.
static inline char bs_symbol_from(bs_first_symbol first, int value) {
    if (value == 0 || first == BS_FROM_ONE) {
        return bs_symbol(value);
    }
    return (char)(first == BS_FROM_A ? 'A' + value - 1 : value == 1 ? '0' : bs_symbol(value - 1));
}

// What a position holds besides its givens. All zeros for a plain puzzle.
typedef struct {
    const uint8_t *entries;    // a grid of the player's values, 0 on a given; NULL if none
    const bs_mask *candidates; // 0 for a cell that is filled or has no marks; NULL if none
    bool candidates_bind;      // they are part of the problem, as the givens are not known
} bs_progress;

// Writes cell_count symbols and a NUL.
void bs_grid_to_line(const bs_shape *shape, const uint8_t *grid, char *line);

// Reads exactly what bs_grid_to_line writes. People's files go through format/ instead.
bs_status bs_grid_from_line(const bs_shape *shape, const char *line, uint8_t *grid,
                            bs_error *error);

int bs_grid_count_filled(const bs_shape *shape, const uint8_t *grid);

// For each empty cell, the values that none of its peers holds. For a filled cell, none.
void bs_grid_candidates(const bs_shape *shape, const uint8_t *grid, bs_mask *candidates);

// Two cells of one house or cage that hold the same value, or a cage whose values miss its sum.
typedef struct {
    int house; // or BS_IN_CAGE, that of the cells
    int value; // 0 for a sum; the cells are then the cage's first and last that are filled
    int cells[2];
} bs_clash;

enum { BS_IN_CAGE = -1 };

// Writes the first clashes, looking at rows, columns, boxes and then cages. Returns how many.
int bs_grid_list_clashes(const bs_shape *shape, const uint8_t *grid, bs_clash *clashes, int most);

static inline bool bs_grid_find_clash(const bs_shape *shape, const uint8_t *grid, bs_clash *clash) {
    return bs_grid_list_clashes(shape, grid, clash, 1) > 0;
}
