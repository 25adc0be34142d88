// Singles and locked candidates on the bitboards of a 9x9. For bitboard9.kernel.c.
//
// Each value has a plane: the cells where it may go. A plane is a vector with a lane for each band
// of three rows, and a fourth lane that stays 0. In a lane, row r is bits 10r to 10r + 8. The tenth
// bit of each row is 0 in a plane; arithmetic uses it to work on three rows at once.
#pragma once

#include "simd/build.h"

typedef uint32_t plane __attribute__((vector_size(16)));

// As many planes as the CPU works on at once.
typedef uint32_t pack __attribute__((vector_size(BS_VECTOR_BYTES)));

enum {
    SIDE = 9,
    CELLS = 81,
    STRIDE = 10,
    EACH_ROW = 1 | 1 << STRIDE | 1 << 2 * STRIDE,
    ROW = 0777,
    BAND = ROW * EACH_ROW,
    SPARE_BITS = (ROW + 1) * EACH_ROW,
    CROSSING_STARTS = 0111 * EACH_ROW,
    PLANES_PER_PACK = BS_VECTOR_BYTES / sizeof(plane),
    PACKS = (SIDE + PLANES_PER_PACK - 1) / PLANES_PER_PACK,
};

static const plane whole = {BAND, BAND, BAND, 0};

// The cells that are in at least one, and at least two, of some planes.
struct count {
    pack once;
    pack twice;
};

// A pack whose lane i is LANE(i). Compilers see a shuffle in this, and not in a loop.
#define PLANE_FROM(LANE, i) LANE(i), LANE((i) + 1), LANE((i) + 2), LANE((i) + 3)
#define TWO_PLANES_FROM(LANE, i) PLANE_FROM(LANE, i), PLANE_FROM(LANE, (i) + 4)
#if BS_VECTOR_BYTES == 64
#define PACK_OF(LANE) ((pack){TWO_PLANES_FROM(LANE, 0), TWO_PLANES_FROM(LANE, 8)})
#elif BS_VECTOR_BYTES == 32
#define PACK_OF(LANE) ((pack){TWO_PLANES_FROM(LANE, 0)})
#else
#define PACK_OF(LANE) ((pack){PLANE_FROM(LANE, 0)})
#endif

BS_INLINE pack in_every_plane(plane cells) {
#ifdef BS_BUILD_AVX512 // GCC would build it in memory
    return (pack)_mm512_broadcast_i32x4((__m128i)cells);
#else
#define SAME_BAND(i) cells[(i) % 4]
    return PACK_OF(SAME_BAND);
#endif
}

// Exchanges the planes that are `distance` apart, a power of two.
BS_INLINE pack swap_planes(pack cells, int distance) {
#define PARTNER(i) cells[(i) ^ 4 * distance]
    return PACK_OF(PARTNER);
}

BS_INLINE void count_plane(struct count *count, pack cells) {
    count->twice |= count->once & cells;
    count->once |= cells;
}

// Leaves the totals in every plane of the pack.
BS_INLINE void finish_count(struct count *count) {
#pragma GCC unroll 2
    for (int distance = 1; distance < PLANES_PER_PACK; distance *= 2) {
        count->twice |= swap_planes(count->twice, distance);
        count_plane(count, swap_planes(count->once, distance));
    }
}

BS_INLINE pack rows_with(pack cells) {
    pack carried = (cells + BAND) & SPARE_BITS;
    return carried - (carried >> SIDE);
}

BS_INLINE pack first_of_each_row(pack cells) {
    return cells & ~(cells + BAND);
}

// Each of these four brings to every position what its next neighbour holds, wrapping round.
BS_INLINE pack next_row(pack crossings) {
    return crossings >> STRIDE | crossings << 2 * STRIDE;
}

BS_INLINE pack next_box(pack crossings) {
    return (crossings >> 3 | crossings << 6) & CROSSING_STARTS;
}

BS_INLINE pack next_band(pack crossings) {
#define NEXT_BAND(i) crossings[(i) % 4 < 2 ? (i) + 1 : (i) % 4 == 2 ? (i)-2 : (i)]
    return PACK_OF(NEXT_BAND);
}

BS_INLINE pack next_column(pack crossings) {
    return (crossings >> 1 & 0333) | (crossings << 2 & 0444);
}

// The three rows and three boxes of a band cross in nine places. A value takes three of them, no
// two in one row or box. So a crossing stays only if the other two rows can share out the other
// two boxes. This is locked candidates in both directions.
BS_INLINE pack filter_bands(pack cells) {
    pack here = (cells | cells >> 1 | cells >> 2) & CROSSING_STARTS;
    pack beside = next_box(here);
    pack pairs = (here & next_row(beside)) | (beside & next_row(here));
    pack possible = next_box(next_row(pairs));
    return cells & ((possible << 3) - possible);
}

// The same for the three columns and three boxes of each stack.
BS_INLINE pack filter_stacks(pack cells) {
    pack here = (cells | cells >> STRIDE | cells >> 2 * STRIDE) & ROW;
    pack beside = next_column(here);
    pack pairs = (here & next_band(beside)) | (beside & next_band(here));
    pack possible = next_column(next_band(pairs));
    return cells & (possible | possible << STRIDE | possible << 2 * STRIDE);
}

// Where a sweep found each of these, a plane is not empty.
struct sweep {
    pack broken;
    pack changed;
};

// Applies singles and locked candidates once. The packs hold either the planes of one board, or if
// `abreast` a board in each plane and a value in each pack. *open is the cells that may have more
// than one candidate.
//
// Only rows are looked at for singles. Once a value is alone in its row the filters clear its box
// and column, and once it is alone in a box or column they clear its row.
BS_INLINE struct sweep sweep(pack *packs, pack *open, bool abreast) {
    int count = abreast ? SIDE : PACKS;
    pack kept[SIDE];
    pack placed[SIDE];
    struct count taken = {0};
    BS_UNROLL for (int p = 0; p < count; p++) {
        pack naked = packs[p] & ~*open;
        pack cells = (packs[p] & ~rows_with(naked)) | first_of_each_row(naked);
        kept[p] = filter_stacks(filter_bands(cells));
        placed[p] = kept[p] & ~rows_with(kept[p] ^ first_of_each_row(kept[p]));
        count_plane(&taken, placed[p]);
    }
    if (!abreast) {
        finish_count(&taken);
    }

    pack changed = {0};
    struct count left = {0};
    BS_UNROLL for (int p = 0; p < count; p++) {
        pack cells = (kept[p] & ~taken.once) | placed[p];
        changed |= cells ^ packs[p];
        packs[p] = cells;
        count_plane(&left, cells);
    }
    if (!abreast) {
        finish_count(&left);
    }
    changed |= left.twice ^ *open;
    *open = left.twice;
    return (struct sweep){taken.twice | (left.once ^ in_every_plane(whole)), changed};
}
