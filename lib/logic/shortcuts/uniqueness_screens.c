// Screens for unique loops and the BUG.
#include "logic/shortcuts/screens.h"

// Part of a loop, which in the end has two cells in each of its houses.
typedef struct {
    bs_cell_set usable;
    uint32_t half_filled; // houses
    bs_cell_set roofs;
    bs_mask extras;
} partial_loop;

// A move needs a lone roof, roofs that share a house, or a candidate that sees their one extra.
static bool may_remove(const bs_bitboards *boards, const partial_loop *loop) {
    uint32_t shared = ~0U;
    bs_cell_set seen =
        bs_exactly(loop->extras, 1) ? boards->places[bs_lowest(loop->extras)] : BS_NO_CELLS;
    for (bs_cell_walk roof = bs_cells_of(loop->roofs); bs_next_cell(&roof);) {
        shared &= boards->houses_of[roof.cell];
        seen &= bs_peers_of(boards, roof.cell);
    }
    return shared || bs_cell_set_any(seen);
}

// Adds a cell, and finds the cells of the loops that follow from that, in any order.
static bs_cell_set complete(const bs_bitboards *boards, bs_mask pair, partial_loop loop, int cell) {
    bs_cell_set added = bs_cell_set_of(cell);
    uint32_t filled = loop.half_filled & boards->houses_of[cell];
    loop.half_filled ^= boards->houses_of[cell];
    loop.extras |= bs_digits_of(boards, cell) & ~pair;
    loop.roofs |= added & ~boards->bivalue;
    if (!loop.half_filled) {
        return may_remove(boards, &loop) ? added : BS_NO_CELLS;
    }
    loop.usable &= ~added;
    BS_EACH_BIT(house, filled) {
        loop.usable &= ~boards->houses[house];
    }
    // A loop has at most two roofs, unless all have the same one extra.
    if (loop.extras && !bs_cell_set_is_single(loop.roofs)) {
        bs_cell_set alike = boards->trivalue & boards->places[bs_lowest(loop.extras)];
        loop.usable &= boards->bivalue | (bs_exactly(loop.extras, 1) ? alike : BS_NO_CELLS);
    }
    bs_cell_set found = BS_NO_CELLS;
    bs_cell_set choices = loop.usable & boards->houses[bs_lowest(loop.half_filled)];
    for (bs_cell_walk next = bs_cells_of(choices); bs_next_cell(&next);) {
        found |= complete(boards, pair, loop, next.cell);
    }
    return bs_cell_set_any(found) ? found | added : found;
}

bool bs_screen_unique_loops(const bs_bitboards *boards, bs_leads *leads) {
    bs_cell_set on_loops = BS_NO_CELLS;
    for (bs_cell_set rest = boards->bivalue; bs_cell_set_any(rest);) {
        bs_mask pair = bs_digits_of(boards, bs_cell_set_first(rest));
        bs_cell_set usable = boards->places[bs_lowest(pair)] & boards->places[bs_highest(pair)];
        bs_cell_set found = BS_NO_CELLS;
        rest &= ~usable;
        for (bs_cell_walk floor = bs_cells_of(usable & boards->bivalue); bs_next_cell(&floor);) {
            // Without a second floor, it takes three roofs with one extra.
            if (bs_cell_set_is_single(usable & boards->bivalue)) {
                usable &= boards->bivalue | boards->trivalue;
            }
            if (bs_cell_set_count(usable) < 4) {
                break;
            }
            found |= complete(boards, pair, (partial_loop){.usable = usable}, floor.cell);
            usable &= ~bs_cell_set_of(floor.cell);
        }
        leads->loop_cells[bs_lowest(pair)][bs_highest(pair)] = found;
        on_loops |= found;
    }
    return bs_cell_set_any(on_loops);
}

// The finder takes a candidate for an extra only if, in one of its houses, no other cell with more
// than two candidates has that digit. Each such cell needs an extra.
bool bs_screen_bug(const bs_bitboards *boards) {
    bs_cell_set crowded = boards->open & ~boards->bivalue;
    uint32_t bands[BS_BANDS] = {crowded[0], crowded[0] >> 27, crowded[0] >> 54 | crowded[1] << 10};
    bs_quad extras[BS_BANDS] = {0};
    for (int q = 0; q < BS_DIGIT_QUADS; q++) {
        bs_quad cells[BS_BANDS];
        bs_quad lone[BS_BANDS];
        for (int band = 0; band < BS_BANDS; band++) {
            cells[band] = boards->bands[q][band] & bands[band];
        }
        bs_find_lone_cells(cells, lone);
        for (int band = 0; band < BS_BANDS; band++) {
            extras[band] |= lone[band];
        }
    }
    for (int lane = 0; lane < 4; lane++) {
        crowded &= ~bs_lane_cells(extras, lane);
    }
    return !bs_cell_set_any(crowded);
}
