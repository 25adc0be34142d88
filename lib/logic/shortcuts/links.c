#include "logic/shortcuts/links.h"

#include <string.h>

static void number_nodes(bs_links *links, const bs_bitboards *boards) {
    const bs_cell *cells = boards->grid->position.shape->cells;
    memset(links->in_house, 0, sizeof links->in_house);
    memset(links->of_digit, 0, sizeof links->of_digit);
    memcpy(links->places, boards->places, sizeof links->places);
    links->alive = (bs_bitset){0};
    int count = 0;
    for (bs_cell_walk at = bs_cells_of(boards->open); bs_next_cell(&at);) {
        bs_bitset nodes = {0};
        BS_EACH_BIT(digit, bs_digits_of(boards, at.cell)) {
            links->cells[count] = at.cell;
            links->digits[count] = digit;
            links->node_at[at.cell][digit] = count;
            links->of_digit[digit] |= links->alone[count];
            nodes |= links->alone[count++];
        }
        links->in_cell[at.cell] = nodes;
        links->alive |= nodes;
        for (int h = 0; h < 3; h++) {
            links->in_house[cells[at.cell].houses[h]] |= nodes;
        }
    }
    for (int n = 0; n < count; n++) {
        const uint8_t *houses = cells[links->cells[n]].houses;
        bs_bitset near =
            links->in_house[houses[0]] | links->in_house[houses[1]] | links->in_house[houses[2]];
        links->weak[n] =
            (near & links->of_digit[links->digits[n]]) ^ links->in_cell[links->cells[n]];
    }
    links->count = count;
}

static void drop_removed_nodes(bs_links *links, const bs_bitboards *boards) {
    for (int digit = 0; digit < 9; digit++) {
        bs_cell_set gone = links->places[digit] & ~boards->places[digit];
        for (bs_cell_walk at = bs_cells_of(gone); bs_next_cell(&at);) {
            links->alive &= ~links->alone[links->node_at[at.cell][digit]];
        }
        links->places[digit] = boards->places[digit];
    }
}

static void list_strong_links(bs_links *links, const bs_bitboards *boards) {
    const bs_pencil_grid *grid = boards->grid;
    uint8_t houses[9 * BS_9X9_HOUSES + 1];
    uint8_t digits[9 * BS_9X9_HOUSES + 1];
    int count = 0;
    for (int house = 0; house < BS_9X9_HOUSES; house++) {
        for (int digit = 0; digit < 9; digit++) {
            houses[count] = house;
            digits[count] = digit;
            count += bs_exactly(grid->places[house][digit], 2);
        }
    }
    memset(links->partners, BS_NO_NODE, links->count * sizeof *links->partners);
    for (int i = 0; i < count; i++) {
        bs_mask slots = grid->places[houses[i]][digits[i]];
        int a = links->node_at[bs_pencil_cell(grid, houses[i], bs_lowest(slots))][digits[i]];
        int b = links->node_at[bs_pencil_cell(grid, houses[i], bs_highest(slots))][digits[i]];
        links->strong[i] = (bs_node_pair){a, b};
        links->partners[a][1 + houses[i] / 9] = b;
        links->partners[b][1 + houses[i] / 9] = a;
    }
    links->house_link_count = count;
    for (bs_cell_walk at = bs_cells_of(boards->bivalue); bs_next_cell(&at);) {
        int a = links->node_at[at.cell][bs_lowest(bs_digits_of(boards, at.cell))];
        int b = links->node_at[at.cell][bs_highest(bs_digits_of(boards, at.cell))];
        links->strong[count++] = (bs_node_pair){a, b};
        links->partners[a][0] = b;
        links->partners[b][0] = a;
    }
    links->strong_count = count;
}

void bs_links_init(bs_links *links) {
    memset(links->alone, 0, sizeof links->alone);
    links->weak[BS_NO_NODE] = (bs_bitset){0};
    for (int n = 0; n < BS_NO_NODE; n++) {
        bs_set_add(&links->alone[n], n);
    }
}

bool bs_links_update(bs_links *links, const bs_bitboards *boards) {
    if (links->count > 0) {
        drop_removed_nodes(links, boards);
    } else {
        int count = 0;
        for (int digit = 0; digit < 9; digit++) {
            count += bs_cell_set_count(boards->places[digit]);
        }
        if (count > BS_NO_NODE) {
            return false;
        }
        number_nodes(links, boards);
    }
    list_strong_links(links, boards);
    return true;
}
