// Many boards at once, one bit a lane. A plane is a vector that holds one fact, such as "row 3
// still lacks a 7", for 256 or 128 boards. For *.kernel.c files.
#pragma once

#include "board/grid.h"
#include "board/variant.h"

typedef bs_bits bs_plane;

enum {
    BS_LANES = 8 * BS_VECTOR_BYTES,
    BS_PLANE_WORDS = BS_LANES / 64,
};

// A lane as the place of its bit in any plane.
typedef struct {
    int word;
    int bit;
} bs_lane;

BS_INLINE bs_lane bs_lane_at(int index) {
    return (bs_lane){index / 64, index % 64};
}

BS_INLINE unsigned bs_plane_get(const bs_plane *plane, bs_lane lane) {
    return (*plane)[lane.word] >> lane.bit & 1;
}

BS_INLINE void bs_plane_flip(bs_plane *plane, bs_lane lane) {
    (*plane)[lane.word] ^= (uint64_t)1 << lane.bit;
}

// Boards are stored as what they lack, and all zeros is a full board. Candidates are not stored: a
// symbol is a candidate of an empty cell whose houses all lack it. Symbols count from 0 here.
typedef struct {
    bs_plane empty[BS_TOP_CELLS];
    bs_plane lacks[BS_TOP_SIDE][BS_TOP_HOUSES];
} bs_planes;

BS_INLINE bs_plane bs_planes_candidate(const bs_shape *shape, const bs_planes *planes, int cell,
                                       int symbol) {
    bs_plane fits = planes->lacks[symbol][bs_cell_house(shape, cell, 0)];
    BS_UNROLL for (int i = 1; i < bs_cell_house_count(shape, cell); i++) {
        fits &= planes->lacks[symbol][bs_cell_house(shape, cell, i)];
    }
    return fits & planes->empty[cell];
}

// Writes a symbol into an empty cell of one lane, or rubs it out again.
BS_INLINE void bs_planes_toggle(const bs_shape *shape, bs_planes *planes, bs_lane lane, int cell,
                                int symbol) {
    bs_plane_flip(&planes->empty[cell], lane);
    BS_UNROLL for (int i = 0; i < bs_cell_house_count(shape, cell); i++) {
        bs_plane_flip(&planes->lacks[symbol][bs_cell_house(shape, cell, i)], lane);
    }
}

// The candidates of an empty cell in one lane.
BS_INLINE bs_mask bs_planes_candidates(const bs_shape *shape, const bs_planes *planes, bs_lane lane,
                                       int cell) {
    bs_mask candidates = 0;
    BS_UNROLL for (int symbol = 0; symbol < bs_side(shape); symbol++) {
        uint64_t fits = UINT64_MAX;
        BS_UNROLL for (int i = 0; i < bs_cell_house_count(shape, cell); i++) {
            fits &= planes->lacks[symbol][bs_cell_house(shape, cell, i)][lane.word];
        }
        candidates |= (bs_mask)(fits >> lane.bit & 1) << symbol;
    }
    return candidates;
}

// Copies the chosen lanes and leaves the others.
BS_INLINE void bs_planes_copy(const bs_shape *shape, bs_planes *to, const bs_planes *from,
                              bs_plane chosen) {
    for (int cell = 0; cell < bs_cell_count(shape); cell++) {
        to->empty[cell] ^= (to->empty[cell] ^ from->empty[cell]) & chosen;
    }
    for (int symbol = 0; symbol < bs_side(shape); symbol++) {
        BS_UNROLL for (int house = 0; house < bs_house_count(shape); house++) {
            bs_plane *plane = &to->lacks[symbol][house];
            *plane ^= (*plane ^ from->lacks[symbol][house]) & chosen;
        }
    }
}
