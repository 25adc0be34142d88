// A set of the cells of a small board, such as a killer. Combine sets with &, | and ~.
#pragma once

#include <stdint.h>

#include "base/util.h"

enum { BS_CELL_SET_CELLS = 128 };

typedef uint64_t bs_cell_set __attribute__((vector_size(BS_CELL_SET_CELLS / 8)));

#define BS_NO_CELLS ((bs_cell_set){0, 0})

BS_INLINE bs_cell_set bs_cell_set_of(int cell) {
    uint64_t bit = (uint64_t)1 << (cell & 63);
    uint64_t high = -(uint64_t)(cell >> 6);
    return (bs_cell_set){bit & ~high, bit & high};
}

// From the 27 cells of each three rows of a 9x9.
BS_INLINE bs_cell_set bs_cell_set_of_bands(uint64_t top, uint64_t middle, uint64_t bottom) {
    return (bs_cell_set){top | middle << 27 | bottom << 54, bottom >> 10};
}

BS_INLINE bool bs_cell_set_any(bs_cell_set set) {
    return (set[0] | set[1]) != 0;
}

BS_INLINE bool bs_cell_set_has(bs_cell_set set, int cell) {
    return (cell < 64 ? set[0] : set[1]) >> (cell & 63) & 1;
}

BS_INLINE bool bs_cell_set_equal(bs_cell_set a, bs_cell_set b) {
    return !bs_cell_set_any(a ^ b);
}

// By halves, since a portable build has no instruction for it.
BS_INLINE int bs_cell_set_count(bs_cell_set set) {
    set -= set >> 1 & 0x5555555555555555U;
    set = (set & 0x3333333333333333U) + (set >> 2 & 0x3333333333333333U);
    set = (set + (set >> 4)) & 0x0f0f0f0f0f0f0f0fU;
    return (int)((set[0] + set[1]) * 0x0101010101010101U >> 56);
}

// Whether it has exactly one cell.
BS_INLINE bool bs_cell_set_is_single(bs_cell_set set) {
    uint64_t folded = set[0] | set[1];
    return (folded ^ (folded - 1)) > folded - 1 && !(set[0] & set[1]);
}

// The set must not be empty.
BS_INLINE int bs_cell_set_first(bs_cell_set set) {
    return __builtin_ctzll(set[0] ? set[0] : set[1]) + (set[0] ? 0 : 64);
}

// The set must not be empty.
BS_INLINE int bs_cell_set_last(bs_cell_set set) {
    return (set[1] ? 127 : 63) - __builtin_clzll(set[1] ? set[1] : set[0]);
}

// Each cell moved on, or back, by 1 to 63 places in reading order.
BS_INLINE bs_cell_set bs_cell_set_later(bs_cell_set set, int places) {
    return set << places | (bs_cell_set){0, set[0]} >> (64 - places);
}

BS_INLINE bs_cell_set bs_cell_set_earlier(bs_cell_set set, int places) {
    return set >> places | (bs_cell_set){set[1], 0} << (64 - places);
}

// In reading order: for (bs_cell_walk at = bs_cells_of(set); bs_next_cell(&at);) use(at.cell);
typedef struct {
    uint64_t low, high;
    int cell;
} bs_cell_walk;

BS_INLINE bs_cell_walk bs_cells_of(bs_cell_set set) {
    return (bs_cell_walk){set[0], set[1], 0};
}

BS_INLINE bool bs_next_cell(bs_cell_walk *walk) {
    if (!(walk->low | walk->high)) {
        return false;
    }
    uint64_t in_high = walk->low == 0;
    walk->cell = __builtin_ctzll(walk->low | (walk->high & -in_high)) + (int)(in_high << 6);
    walk->high &= walk->high - in_high;
    walk->low &= walk->low - 1;
    return true;
}
