// The sweep for any shape, from its tables.
#pragma once

#include "search/lanes/sweep.h"

typedef struct {
    bs_plane several[BS_TOP_CELLS];     // the cell had more than one candidate
    bs_plane candidate[BS_TOP_CELLS];   // of the symbol in hand
    bs_plane has_choice[BS_TOP_HOUSES]; // that symbol has more than one place
} bs_sweep_notes;

// Counts each cell's candidates.
BS_STAGE void bs_sweep_cells(const bs_shape *shape, const bs_planes *restrict planes,
                             bs_sweep_notes *restrict notes, bs_sweep_report *restrict report) {
    *report = (bs_sweep_report){0};
    bs_plane dead = {0};
    bs_plane no_pair_yet = ~(bs_plane){0};
    for (int cell = 0; cell < bs_cell_count(shape); cell++) {
        bs_plane once = {0};
        bs_plane twice = {0};
        bs_plane thrice = {0};
        for (int symbol = 0; symbol < bs_side(shape); symbol++) {
            bs_plane fits = bs_planes_fits(shape, planes, cell, symbol);
            thrice |= twice & fits;
            twice |= once & fits;
            once |= fits;
        }
        notes->several[cell] = twice;
        dead |= planes->empty[cell] & ~once;
        no_pair_yet &= ~(planes->empty[cell] & twice & ~thrice);
        bs_sweep_pass_cell(report, cell, no_pair_yet);
    }
    bs_sweep_decode_pair_cell(report);
    report->dead = dead;
}

BS_STAGE void bs_sweep_candidates(const bs_shape *shape, const bs_planes *restrict planes,
                                  int symbol, bs_sweep_notes *restrict notes) {
    for (int cell = 0; cell < bs_cell_count(shape); cell++) {
        notes->candidate[cell] = bs_planes_fits(shape, planes, cell, symbol) & planes->empty[cell];
    }
}

// Counts one symbol's places in each house. Returns the lanes where a house has none for it.
BS_STAGE bs_plane bs_sweep_houses(const bs_shape *shape, const bs_plane *restrict lacks,
                                  bs_sweep_notes *restrict notes) {
    bs_plane dead = {0};
    for (int house = 0; house < bs_house_count(shape); house++) {
        bs_plane once = {0};
        bs_plane twice = {0};
        for (int i = 0; i < bs_side(shape); i++) {
            bs_plane place = notes->candidate[bs_house_cell(shape, house, i)];
            BS_PIN_VECTOR(place);
            twice |= once & place;
            once |= place;
        }
        notes->has_choice[house] = twice;
        dead |= lacks[house] & ~once;
    }
    return dead;
}

// Writes the symbol wherever it is a cell's only candidate or has its only place in a house.
BS_STAGE void bs_sweep_write(const bs_shape *shape, bs_plane *restrict empty,
                             bs_plane *restrict lacks, const bs_sweep_notes *restrict notes) {
    for (int box = 0; box < bs_box_count(shape); box++) {
        for (int j = 0; j < bs_side(shape); j++) {
            int cell = bs_house_cell(shape, box, j);
            bs_plane open = ~(bs_plane){0};
            for (int i = 0; i < bs_cell_house_count(shape, cell); i++) {
                open &= notes->has_choice[bs_cell_house(shape, cell, i)];
            }
            bs_plane single = notes->candidate[cell] & ~(open & notes->several[cell]);
            empty[cell] ^= single;
            for (int i = 0; i < bs_cell_house_count(shape, cell); i++) {
                lacks[bs_cell_house(shape, cell, i)] &= ~single;
            }
        }
    }
}

static void bs_sweep(const bs_shape *shape, bs_planes *planes, bool hidden,
                     bs_sweep_report *report) {
    bs_sweep_notes notes;
    for (int house = 0; !hidden && house < bs_house_count(shape); house++) {
        notes.has_choice[house] = ~(bs_plane){0};
    }
    bs_plane was_empty[BS_TOP_CELLS];
    for (int cell = 0; cell < bs_cell_count(shape); cell++) {
        was_empty[cell] = planes->empty[cell];
    }
    bs_sweep_cells(shape, planes, &notes, report);
    bs_plane lacking = {0};
    for (int symbol = 0; symbol < bs_side(shape); symbol++) {
        bs_sweep_candidates(shape, planes, symbol, &notes);
        if (hidden) {
            report->dead |= bs_sweep_houses(shape, planes->lacks[symbol], &notes);
        }
        bs_sweep_write(shape, planes->empty, planes->lacks[symbol], &notes);
        for (int house = 0; house < bs_house_count(shape); house++) {
            lacking |= planes->lacks[symbol][house];
        }
    }

    for (int cell = 0; cell < bs_cell_count(shape); cell++) {
        report->unfilled |= planes->empty[cell];
        report->changed |= planes->empty[cell] ^ was_empty[cell];
    }
    report->dead |= lacking & ~report->unfilled;
}
