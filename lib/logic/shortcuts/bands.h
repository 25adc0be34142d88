// Four sets of the cells of a classic 9x9 at once, as a vector for each band. A band is three rows,
// held as 27 bits in reading order, so an octal digit is a row of a box: a triad.
#pragma once

#include <stdint.h>

#include "base/util.h"

enum { BS_BANDS = 3 };

// One band of each set. It takes three such quads to give each digit a lane.
typedef uint32_t bs_quad __attribute__((vector_size(16)));
enum { BS_DIGIT_QUADS = 3 };

BS_INLINE uint32_t bs_any_lane(bs_quad quad) {
    return quad[0] | quad[1] | quad[2] | quad[3];
}

BS_INLINE bs_quad bs_in_every_row(bs_quad columns) {
    return columns | columns << 9 | columns << 18;
}

// Bit by bit, whether any of a bit and the two that lie `stride` and twice that above it is set.
BS_INLINE bs_quad bs_any_of_three(bs_quad bits, int stride) {
    return bits | bits >> stride | bits >> 2 * stride;
}

// The same for two or more of them.
BS_INLINE bs_quad bs_two_of_three(bs_quad bits, int stride) {
    return (bits & bits >> stride) | ((bits | bits >> stride) & bits >> 2 * stride);
}

// Finds those of the cells that are alone in one of their houses.
BS_INLINE void bs_find_lone_cells(const bs_quad *cells, bs_quad *lone) {
    bs_quad once = {0};
    bs_quad twice = {0};
    for (int band = 0; band < BS_BANDS; band++) {
        bs_quad columns = bs_any_of_three(cells[band], 9);
        twice |= bs_two_of_three(cells[band], 9) | (once & columns);
        once |= columns;
    }
    bs_quad shared_columns = bs_in_every_row(twice & 0777);
    for (int band = 0; band < BS_BANDS; band++) {
        bs_quad triads = bs_any_of_three(cells[band], 1);
        bs_quad crowded = bs_two_of_three(cells[band], 1);
        bs_quad rows = (bs_any_of_three(crowded, 3) | bs_two_of_three(triads, 3)) & 0001001001;
        bs_quad boxes = (bs_any_of_three(crowded, 9) | bs_two_of_three(triads, 9)) & 0111;
        lone[band] = cells[band] & ~(((rows << 9) - rows) & bs_in_every_row((boxes << 3) - boxes) &
                                     shared_columns);
    }
}
