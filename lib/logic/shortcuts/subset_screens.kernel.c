// Screens for subsets and fish.
#include "logic/shortcuts/screens.h"
#include "simd/build.h"

// Each lane has a graph of nine vertices: for each, the set of those that it leads to.
enum { LANES = BS_VECTOR_BYTES / 2 };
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
    return bs_lane_bits((bs_bits)(uneven != 0));
}

BS_INLINE uint32_t screen_all(const graphs *vectors, int count) {
    uint32_t found = 0;
    for (int i = 0; i < count; i++) {
        found |= with_one_way_edges(&vectors[i]) << i * LANES;
    }
    return found;
}

// Let each digit lead to the candidates of the cell that it takes in the solution. No edge leaves
// a subset's digits, so what the subset removes is an edge on no cycle.
uint32_t BS_BUILT(bs_screen_subsets)(const bs_bitboards *boards) {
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
    return screen_all(houses, BS_COUNT(houses));
}

// Likewise, each column leads to the digit's places in the row where the solution has it.
bs_mask BS_BUILT(bs_screen_fish)(const bs_bitboards *boards) {
    graphs digits[(9 + LANES - 1) / LANES] = {0};
    for (int row = 0; row < 9; row++) {
        for (int column = 0; column < 9; column++) {
            unsigned digit = boards->solution[9 * row + column] - 1;
            digits[digit / LANES].edges[column][digit % LANES] =
                (int16_t)(boards->grid->places[BS_9X9_ROWS + row][digit] | bs_bit(column));
        }
    }
    return screen_all(digits, BS_COUNT(digits));
}
