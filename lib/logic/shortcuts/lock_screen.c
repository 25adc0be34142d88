// The screen for locked candidates.
#include "logic/shortcuts/screens.h"

// Three bits that lie `stride` apart, moved together.
static uint32_t squeeze(uint32_t bits, int stride) {
    return (bits & 1) | (bits >> (stride - 1) & 2) | (bits >> (2 * stride - 2) & 4);
}

// A digit is locked in a crossing if one of its two houses has the digit in no other crossing. That
// removes something if the other house does.
uint32_t bs_screen_locks(const bs_bitboards *boards) {
    uint32_t houses = 0;
    bs_quad claiming_columns = {0};
    for (int band = 0; band < BS_BANDS; band++) {
        bs_quad pointing = {0};
        bs_quad claiming = {0};
        for (int q = 0; q < BS_DIGIT_QUADS; q++) {
            const bs_quad *places = boards->bands[q];
            bs_quad triads = bs_any_of_three(places[band], 1) & 0111111111;
            bs_quad in_row = bs_two_of_three(triads, 3) & 0001001001;
            bs_quad in_box = bs_in_every_row(bs_two_of_three(triads, 9) & 0111);
            in_row |= in_row << 3 | in_row << 6;
            pointing |= triads & in_row & ~in_box;
            claiming |= triads & in_box & ~in_row;

            bs_quad columns = bs_any_of_three(places[band], 9) & 0777;
            bs_quad in_column = bs_any_of_three(places[(band + 1) % 3] | places[(band + 2) % 3], 9);
            in_box = bs_two_of_three(columns, 1) & 0111;
            in_box = (in_box << 3) - in_box;
            pointing |= columns & in_column & ~in_box;
            claiming_columns |= columns & in_box & ~in_column;
        }
        uint32_t boxes = bs_any_lane(bs_any_of_three(bs_any_of_three(pointing, 9), 1));
        uint32_t rows = bs_any_lane(bs_any_of_three(claiming, 3));
        houses |= (squeeze(boxes, 3) << BS_9X9_BOXES | squeeze(rows, 9) << BS_9X9_ROWS) << 3 * band;
    }
    return houses | bs_any_lane(claiming_columns) << BS_9X9_COLUMNS;
}
