// A pencil-mark grid: a position with the indexes that techniques read, kept up move by move.
//
// Inside this module a digit is a value less one, so that it is a bit number, and a slot is a
// cell's index in a house. Sets of either are a bs_mask.
#pragma once

#include "base/util.h"
#include "logic/position.h"

// Declares `index` and runs it over the set bits of `mask`, lowest first.
#define BS_EACH_BIT(index, mask)                                                                   \
    for (int64_t index##_rest = (mask), (index) = 0;                                               \
         index##_rest && ((index) = __builtin_ctzll(index##_rest), true);                          \
         index##_rest &= index##_rest - 1)

static inline bs_mask bs_bit(int index) {
    return (bs_mask)1 << index;
}

static inline int bs_lowest(bs_mask mask) {
    return __builtin_ctz(mask);
}

static inline int bs_highest(bs_mask mask) {
    return 31 - __builtin_clz(mask);
}

// These avoid a population count, which baseline x86-64 does in a library call.
static inline bool bs_more_than(bs_mask mask, int count) {
    for (int i = 0; i < count; i++) {
        mask &= mask - 1;
    }
    return mask != 0;
}

static inline bool bs_exactly(bs_mask mask, int count) {
    for (int i = 1; i < count; i++) {
        mask &= mask - 1;
    }
    return (mask != 0) & ((mask & (mask - 1)) == 0);
}

static inline bool bs_two_to(bs_mask mask, int most) {
    bool several = bs_more_than(mask, 1);
    return several & !bs_more_than(mask, most);
}

// A cell's houses, and its slot in each.
typedef struct {
    bs_mask slot_bits[BS_MAX_CELL_HOUSES];
    uint8_t houses[BS_MAX_CELL_HOUSES];
    uint8_t house_count;
} bs_membership;

// One of the shape's crossings, seen from one of its houses: the base.
typedef struct {
    uint8_t base;
    uint8_t cover;
    bs_mask in_base; // the shared cells, as slots of each
    bs_mask in_cover;
} bs_intersection;

typedef struct {
    uint16_t first;
    uint16_t end;
} bs_index_range;

typedef struct {
    bs_position position;
    bs_mask places[BS_MAX_HOUSES][BS_MAX_SIDE]; // by house and digit: the slots open to it
    bs_mask empty[BS_MAX_HOUSES];               // slots
    bs_mask missing[BS_MAX_HOUSES];             // digits not placed yet
    bs_mask scarce[BS_MAX_HOUSES];              // digits with fewer than two places
    int nearly_full;                            // how many houses have one empty cell

    // Geometry, rebuilt only when the shape changes.
    uint64_t shape_id;                 // 0 before the first
    uint8_t scan_order[BS_MAX_HOUSES]; // boxes, columns, rows, extra houses
    bs_membership memberships[BS_MAX_CELLS];
    uint64_t peers[BS_MAX_CELLS][BS_MAX_CELLS / 64];
    // In scan order: by the base's kind, then by the cover's, then by base.
    bs_intersection intersections[2 * BS_MAX_CROSSINGS];
    bs_index_range by_base[BS_MAX_HOUSES][BS_HOUSE_KIND_COUNT]; // and the cover's kind
} bs_pencil_grid;

void bs_pencil_load(bs_pencil_grid *grid, const bs_position *position);
void bs_pencil_remove(bs_pencil_grid *grid, int cell, int digit);
void bs_pencil_apply(bs_pencil_grid *grid, const bs_step *step);

static inline int bs_pencil_cell(const bs_pencil_grid *grid, int house, int slot) {
    return grid->position.shape->houses[house].cells[slot];
}

static inline bs_mask bs_pencil_candidates(const bs_pencil_grid *grid, int house, int slot) {
    return grid->position.candidates[bs_pencil_cell(grid, house, slot)];
}

// The cell as a set of the house's slots: empty if it lies outside.
bs_mask bs_pencil_slot_bit(const bs_pencil_grid *grid, int house, int cell);

// Whether two different cells share a house or a cage.
static inline bool bs_pencil_sees(const bs_pencil_grid *grid, unsigned a, unsigned b) {
    return grid->peers[a][b / 64] >> b % 64 & 1;
}

// The candidates of a house's empty cells, by slot.
static inline void bs_pencil_gather(const bs_pencil_grid *grid, int house, bs_mask *candidates) {
    BS_EACH_BIT(slot, grid->empty[house]) {
        candidates[slot] = bs_pencil_candidates(grid, house, slot);
    }
}
