// Screens for locked candidates, subsets and fish.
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

// Each lane has a graph of nine vertices: for each, the set of those that it leads to.
enum { LANES = 8 };
typedef int16_t lanes __attribute__((vector_size(2 * LANES)));
typedef struct {
    lanes edges[9];
} graphs;

// The lanes in which some edge lies on no cycle. Each vertex must lead to itself.
static uint32_t with_one_way_edges(const graphs *given) {
    graphs reach = *given;
#pragma GCC unroll 9
    for (int via = 0; via < 9; via++) {
#pragma GCC unroll 9
        for (int from = 0; from < 9; from++) {
            lanes bit = (lanes){0} + (int16_t)(1 << via);
            reach.edges[from] |= ((reach.edges[from] & bit) == bit) & reach.edges[via];
        }
    }
    lanes uneven = {0};
#pragma GCC unroll 9
    for (int a = 1; a < 9; a++) {
#pragma GCC unroll 9
        for (int b = 0; b < a; b++) {
            uneven |= reach.edges[a] & reach.edges[b] & ~(reach.edges[a] == reach.edges[b]);
        }
    }
    bs_quad bits = (bs_quad)((uneven != 0) & (lanes){1, 2, 4, 8, 16, 32, 64, 128});
    return (bs_any_lane(bits) | bs_any_lane(bits) >> 16) & 0xff;
}

// Let each digit lead to the candidates of the cell that it takes in the solution. No edge leaves
// a subset's digits, so what the subset removes is an edge on no cycle.
uint32_t bs_screen_subsets(const bs_bitboards *boards) {
    graphs houses[(BS_9X9_HOUSES + LANES - 1) / LANES];
    houses[BS_COUNT(houses) - 1] = (graphs){0};
#pragma GCC unroll 81
    for (int cell = 0; cell < 81; cell++) {
        int digit = boards->solution[cell] - 1;
        int16_t edges = (int16_t)(bs_digits_of(boards, cell) | bs_bit(digit));
        int box = BS_9X9_BOXES + cell / 27 * 3 + cell % 9 / 3;
        int row = BS_9X9_ROWS + cell / 9;
        int column = BS_9X9_COLUMNS + cell % 9;
        houses[box / LANES].edges[digit][box % LANES] = edges;
        houses[row / LANES].edges[digit][row % LANES] = edges;
        houses[column / LANES].edges[digit][column % LANES] = edges;
    }
    uint32_t found = 0;
    for (int i = 0; i < BS_COUNT(houses); i++) {
        found |= with_one_way_edges(&houses[i]) << i * LANES;
    }
    return found;
}

// Likewise, each column leads to the digit's places in the row where the solution has it.
bs_mask bs_screen_fish(const bs_bitboards *boards) {
    graphs digits[2] = {0};
    for (int row = 0; row < 9; row++) {
        for (int column = 0; column < 9; column++) {
            unsigned digit = boards->solution[9 * row + column] - 1;
            digits[digit / LANES].edges[column][digit % LANES] =
                (int16_t)(boards->grid->places[BS_9X9_ROWS + row][digit] | bs_bit(column));
        }
    }
    return with_one_way_edges(&digits[0]) | with_one_way_edges(&digits[1]) << LANES;
}
