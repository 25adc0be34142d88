// One sweep applies naked and hidden singles to every lane, without a branch.
//
// Singles that contradict each other are all written, and found out later. That is sound, since a
// cell is filled only once: if a house gets a symbol twice it has too few cells for the others, and
// so one of them, or one of its cells, runs out of places before the board is full.
#pragma once

#include "search/lanes/planes.h"

enum { BS_CELL_NUMBER_BITS = BS_FIXED ? 7 : 8 };

// What a sweep found. A lane that is neither dead nor unfilled holds a solution.
typedef struct {
    bs_plane dead;     // a cell has no candidate, or a symbol no place
    bs_plane changed;  // a cell was filled
    bs_plane unfilled; // a cell is still empty
    // For a lane that did not change: whether a cell has two candidates, and the first such cell.
    bs_plane has_pair;
    bs_plane pair_cell[BS_CELL_NUMBER_BITS];
} bs_sweep_report;

// Counts each cell's candidates, and notes the cells that have several.
static void bs_sweep_cells(const bs_shape *shape, const bs_planes *planes,
                           bs_plane *restrict several, bs_sweep_report *restrict report) {
    bs_sweep_report found = {0};
    for (int cell = 0; cell < bs_cell_count(shape); cell++) {
        bs_plane once = {0};
        bs_plane twice = {0};
        bs_plane thrice = {0};
        BS_UNROLL for (int symbol = 0; symbol < bs_side(shape); symbol++) {
            bs_plane candidate = bs_planes_candidate(shape, planes, cell, symbol);
            thrice |= twice & candidate;
            twice |= once & candidate;
            once |= candidate;
        }
        several[cell] = twice;
        found.dead |= planes->empty[cell] & ~once;

        bs_plane first_pair = twice & ~(thrice | found.has_pair);
        found.has_pair |= first_pair;
        BS_UNROLL for (int bit = 0; bit < BS_CELL_NUMBER_BITS; bit++) {
            found.pair_cell[bit] |= first_pair & -(uint64_t)(cell >> bit & 1);
        }
    }
    *report = found;
}

// Writes one symbol wherever it is a cell's only candidate or has its only place in a house.
static void bs_sweep_symbol(const bs_shape *shape, bs_planes *restrict planes, int symbol,
                            const bs_plane *restrict several, bs_sweep_report *restrict report) {
    bs_plane *lacks = planes->lacks[symbol];
    bs_plane candidate[BS_TOP_CELLS];
    BS_UNROLL for (int cell = 0; cell < bs_cell_count(shape); cell++) {
        candidate[cell] = bs_planes_candidate(shape, planes, cell, symbol);
    }

    bs_plane has_choice[BS_TOP_HOUSES];
    bs_plane dead = {0};
    BS_UNROLL for (int house = 0; house < bs_house_count(shape); house++) {
        bs_plane once = {0};
        bs_plane twice = {0};
        BS_UNROLL for (int i = 0; i < bs_side(shape); i++) {
            bs_plane place = candidate[bs_house_cell(shape, house, i)];
            twice |= once & place;
            once |= place;
        }
        has_choice[house] = twice;
        dead |= lacks[house] & ~once;
    }

    bs_plane changed = {0};
    BS_UNROLL for (int cell = 0; cell < bs_cell_count(shape); cell++) {
        bs_plane open = several[cell];
        BS_UNROLL for (int i = 0; i < bs_cell_house_count(shape, cell); i++) {
            open &= has_choice[bs_cell_house(shape, cell, i)];
        }
        bs_plane single = candidate[cell] & ~open;
        planes->empty[cell] ^= single;
        changed |= single;
        BS_UNROLL for (int i = 0; i < bs_cell_house_count(shape, cell); i++) {
            lacks[bs_cell_house(shape, cell, i)] &= ~single;
        }
    }
    report->dead |= dead;
    report->changed |= changed;
}

static void bs_sweep(const bs_shape *shape, bs_planes *planes, bs_sweep_report *report) {
    bs_plane several[BS_TOP_CELLS];
    bs_sweep_cells(shape, planes, several, report);
    for (int symbol = 0; symbol < bs_side(shape); symbol++) {
        bs_sweep_symbol(shape, planes, symbol, several, report);
    }

    bs_plane unfilled = {0};
    for (int cell = 0; cell < bs_cell_count(shape); cell++) {
        unfilled |= planes->empty[cell];
    }
    bs_plane lacking = {0};
    for (int symbol = 0; symbol < bs_side(shape); symbol++) {
        BS_UNROLL for (int house = 0; house < bs_house_count(shape); house++) {
            lacking |= planes->lacks[symbol][house];
        }
    }
    report->unfilled = unfilled;
    report->dead |= lacking & ~unfilled;
}
