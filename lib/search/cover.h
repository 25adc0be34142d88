// An exact-cover problem: yes-or-no variables, and groups of literals of which exactly one is true.
// Built from a board's candidates, it has three kinds of group:
//
//   - the candidates of a cell;
//   - for a house and a value, the crossings where the value may lie;
//   - for a crossing and a value, its cells that may hold the value, and "not in this crossing".
//
// Naked singles, hidden singles and locked candidates are then one rule: the last literal left in
// a group is true. Only what is still open gets a variable, so a nearly full board is a small
// problem whatever its size.
#pragma once

#include <stddef.h>

#include "board/grid.h"

// Twice a variable for "yes", plus one for "no".
typedef int32_t bs_literal;

enum { BS_NO_LITERAL = -1, BS_MAX_SEATS = 1 + 2 * (BS_MAX_CELL_HOUSES - 1) };

static inline bs_literal bs_not(bs_literal literal) {
    return literal ^ 1;
}

static inline int bs_variable_of(bs_literal literal) {
    return literal >> 1;
}

// Literals of which one must be true. As a reason, all are false but the one it forced; as a
// conflict, all are false.
typedef struct {
    const bs_literal *literals;
    int length;
} bs_reason;

// The groups that a literal is in, and its position in each.
typedef struct {
    uint16_t groups[BS_MAX_SEATS];
    uint8_t positions[BS_MAX_SEATS];
    uint8_t count;
} bs_seats;

typedef struct {
    const bs_shape *shape;
    int max_variables; // for any board of this shape
    int max_groups;

    int variable_count;
    int group_count;
    int open_count; // the first groups are the open cells, and the first variables theirs
    int *starts;    // group g is members[starts[g]] up to members[starts[g + 1]]
    bs_literal *members;
    bs_seats *seats;                   // by literal
    uint16_t open_cells[BS_MAX_CELLS]; // by group

    uint8_t *values;            // by variable of a cell
    bs_literal *cell_literals;  // by cell, then value
    bs_literal *cross_literals; // by crossing, then value: "the value lies in this crossing"
    bs_mask cross_values[BS_MAX_CROSSINGS];
    // Runs of crossings that tile a house: each line once, each box by rows and by columns.
    int tiling_count;
    struct {
        uint16_t count;
        uint16_t crossings[BS_MAX_BOX_SIDE];
    } tilings[4 * BS_MAX_SIDE];
} bs_cover;

// False when out of memory. Either way the cover must be freed.
bool bs_cover_init(bs_cover *cover, const bs_shape *shape);
void bs_cover_free(bs_cover *cover);

// The candidates must have no single left to find and no contradiction.
void bs_cover_build(bs_cover *cover, const bs_mask *candidates);

static inline bs_reason bs_cover_group(const bs_cover *cover, int group) {
    int start = cover->starts[group];
    return (bs_reason){cover->members + start, cover->starts[group + 1] - start};
}
