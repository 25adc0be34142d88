#include "logic/shortcuts/bitboards.h"

#include <string.h>

void bs_bitboards_init(bs_bitboards *boards) {
    memset(boards->houses, 0, sizeof boards->houses);
    for (int cell = 0; cell < 81; cell++) {
        boards->houses_of[cell] = bs_bit(BS_9X9_BOXES + cell / 27 * 3 + cell % 9 / 3) |
                                  bs_bit(BS_9X9_ROWS + cell / 9) |
                                  bs_bit(BS_9X9_COLUMNS + cell % 9);
        BS_EACH_BIT(house, boards->houses_of[cell]) {
            boards->houses[house] |= bs_cell_set_of(cell);
        }
    }
}

void bs_bitboards_read_bands(bs_bitboards *boards) {
    for (int q = 0; q < BS_DIGIT_QUADS; q++) {
        for (int band = 0; band < BS_BANDS; band++) {
            bs_quad cells = {0};
            for (int row = 0; row < 3; row++) {
                bs_quad places;
                memcpy(&places, &boards->grid->places[BS_9X9_ROWS + 3 * band + row][4 * q],
                       sizeof places);
                cells |= places << 9 * row;
            }
            boards->bands[q][band] = cells;
        }
    }
}

void bs_bitboards_read_sets(bs_bitboards *boards) {
    bs_cell_set more_than[4] = {0};
    for (int digit = 0; digit < 9; digit++) {
        bs_cell_set places = bs_lane_cells(boards->bands[digit / 4], digit % 4);
        boards->places[digit] = places;
        for (int count = 3; count > 0; count--) {
            more_than[count] |= more_than[count - 1] & places;
        }
        more_than[0] |= places;
    }
    boards->open = more_than[1];
    boards->bivalue = more_than[1] & ~more_than[2];
    boards->trivalue = more_than[2] & ~more_than[3];
}
