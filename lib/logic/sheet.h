// A position with the indexes that techniques read, kept up to date move by move.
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

// Where a cell lies.
typedef struct {
    uint64_t house_set[2];
    bs_mask slot_bits[BS_MAX_CELL_HOUSES];
    uint8_t houses[BS_MAX_CELL_HOUSES];
    uint8_t house_count;
} bs_seat;

// A box and a line that cross, seen from one of them.
typedef struct {
    int other;
    bs_mask here;  // the shared cells, as slots of this house
    bs_mask there; // and as slots of the other
} bs_overlap;

typedef struct {
    int count;
    bs_overlap list[BS_MAX_BOX_SIDE];
} bs_overlaps;

enum { BS_HOUSE_KINDS = 3 };

typedef struct {
    bs_position position;
    bs_mask places[BS_MAX_HOUSES][BS_MAX_SIDE]; // by house and digit: the slots open to it
    bs_mask empty[BS_MAX_HOUSES];               // slots
    bs_mask missing[BS_MAX_HOUSES];             // digits not placed yet
    bs_mask scarce[BS_MAX_HOUSES];              // digits with fewer than two places
    int nearly_full;                            // how many houses have one empty cell

    // Geometry, rebuilt only when the size changes.
    bs_size size;
    int first_house[BS_HOUSE_KINDS + 1];
    uint8_t scan_order[BS_MAX_HOUSES]; // boxes, columns, rows
    bs_seat seats[BS_MAX_CELLS];
    bs_overlaps overlaps[BS_MAX_HOUSES][BS_HOUSE_KINDS]; // by house and the other's kind
} bs_sheet;

// Readies uninitialised memory for bs_sheet_index.
void bs_sheet_init(bs_sheet *sheet);

// Builds the indexes of whatever `sheet->position` now holds.
void bs_sheet_index(bs_sheet *sheet);

void bs_sheet_remove(bs_sheet *sheet, int cell, int digit);
void bs_sheet_apply(bs_sheet *sheet, const bs_step *step);

static inline int bs_sheet_cell(const bs_sheet *sheet, int house, int slot) {
    return sheet->position.shape->houses[house].cells[slot];
}

static inline bs_mask bs_sheet_candidates(const bs_sheet *sheet, int house, int slot) {
    return sheet->position.candidates[bs_sheet_cell(sheet, house, slot)];
}

// The cell as a set of the house's slots: empty if it lies outside.
bs_mask bs_sheet_slot_bit(const bs_sheet *sheet, int house, int cell);

// Whether two different cells share a house.
static inline bool bs_sheet_sees(const bs_sheet *sheet, int a, int b) {
    const uint64_t *first = sheet->seats[a].house_set;
    const uint64_t *second = sheet->seats[b].house_set;
    return (a != b) & (((first[0] & second[0]) | (first[1] & second[1])) != 0);
}
