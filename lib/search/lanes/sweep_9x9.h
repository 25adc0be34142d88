// The sweep for a 9x9. It counts by threes, so that a box and its lines share their crossings' work.
#pragma once

#include "search/lanes/sweep.h"

enum { BS_FIRST_ROW = 9, BS_FIRST_COLUMN = 18 }; // among the houses, after the boxes

typedef struct {
    bs_plane several[81];    // the cell had more than one candidate
    bs_plane candidate[81];  // of the symbol in hand
    bs_plane has_choice[27]; // that symbol has more than one place
} bs_sweep_notes;

// Where at least one, and at least two, of some planes are set.
typedef struct {
    bs_plane once;
    bs_plane twice;
} bs_tally;

BS_INLINE bs_tally bs_tally_of(bs_plane a, bs_plane b, bs_plane c) {
    return (bs_tally){bs_or3(a, b, c), bs_majority(a, b, c)};
}

BS_INLINE bs_tally bs_tally_add(bs_tally a, bs_tally b) {
    return (bs_tally){a.once | b.once, bs_or_both(a.twice | b.twice, a.once, b.once)};
}

BS_INLINE bs_tally bs_tally_sum(const bs_tally *three) {
    bs_tally sum = bs_tally_of(three[0].once, three[1].once, three[2].once);
    sum.twice |= bs_or3(three[0].twice, three[1].twice, three[2].twice);
    return sum;
}

// Counts each cell's candidates.
BS_STAGE void bs_sweep_cells(const bs_planes *restrict planes, bs_sweep_notes *restrict notes,
                             bs_sweep_report *restrict report) {
    *report = (bs_sweep_report){0};
    bs_plane dead = {0};
    bs_plane no_pair_yet = ~(bs_plane){0};
    for (int row = 0; row < 9; row++) {
        for (int stack = 0; stack < 3; stack++) {
            bs_plane crossing[9];
            BS_UNROLL for (int symbol = 0; symbol < 9; symbol++) {
                const bs_plane *lacks = planes->lacks[symbol];
                crossing[symbol] = lacks[row / 3 * 3 + stack] & lacks[BS_FIRST_ROW + row];
            }
            BS_UNROLL for (int i = 0; i < 3; i++) {
                int column = stack * 3 + i;
                int cell = row * 9 + column;
                bs_plane once = {0};
                bs_plane twice = {0};
                bs_plane thrice = {0};
                BS_UNROLL for (int symbol = 0; symbol < 9; symbol++) {
                    bs_plane fits = crossing[symbol] & planes->lacks[symbol][BS_FIRST_COLUMN + column];
                    thrice = symbol < 2 ? thrice : bs_or_both(thrice, twice, fits);
                    twice = symbol < 1 ? twice : bs_or_both(twice, once, fits);
                    once |= fits;
                }
                bs_plane empty = planes->empty[cell];
                notes->several[cell] = twice;
                dead = bs_or_but(dead, empty, once);
                no_pair_yet = bs_unless_both(no_pair_yet, empty, twice & ~thrice);
                bs_sweep_pass_cell(report, cell, no_pair_yet);
            }
        }
    }
    bs_sweep_decode_pair_cell(report);
    report->dead = dead;
}

// Finds one symbol's candidates. With `hidden` it also counts them in each house, and returns the
// lanes where a house has no place for the symbol.
BS_INLINE bs_plane bs_sweep_places(const bs_plane *restrict empty, const bs_plane *restrict lacks,
                                   bs_sweep_notes *restrict notes, bool hidden) {
    bs_plane dead = {0};
    bs_tally lines[27];
    BS_UNROLL for (int box = 0; box < 9; box++) {
        int top = box / 3 * 3;
        int left = box % 3 * 3;
        bs_plane places[3][3];
        bs_tally across[3];
        BS_UNROLL for (int i = 0; i < 3; i++) {
            bs_plane crossing = lacks[box] & lacks[BS_FIRST_ROW + top + i];
            BS_UNROLL for (int j = 0; j < 3; j++) {
                int cell = (top + i) * 9 + left + j;
                places[i][j] = bs_and3(empty[cell], crossing, lacks[BS_FIRST_COLUMN + left + j]);
                notes->candidate[cell] = places[i][j];
            }
            across[i] = bs_tally_of(places[i][0], places[i][1], places[i][2]);
        }
        lines[box] = bs_tally_sum(across);
#define FINISH(house) do { notes->has_choice[house] = lines[house].twice; dead = bs_or_but(dead, lacks[house], lines[house].once); } while (0)
        if (hidden) FINISH(box);
        BS_UNROLL for (int i = 0; i < 3; i++) {
            int row = BS_FIRST_ROW + top + i;
            int column = BS_FIRST_COLUMN + left + i;
            bs_tally down = bs_tally_of(places[0][i], places[1][i], places[2][i]);
            lines[row] = left == 0 ? across[i] : bs_tally_add(lines[row], across[i]);
            lines[column] = top == 0 ? down : bs_tally_add(lines[column], down);
            if (hidden && left == 6) FINISH(row);
            if (hidden && top == 6) FINISH(column);
        }
        BS_FORGET_REGISTERS();
    }
    return dead;
}

BS_STAGE bs_plane bs_sweep_houses(const bs_plane *restrict empty, const bs_plane *restrict lacks,
                                  bs_sweep_notes *restrict notes) {
    return bs_sweep_places(empty, lacks, notes, true);
}

BS_STAGE void bs_sweep_candidates(const bs_plane *restrict empty, const bs_plane *restrict lacks,
                                  bs_sweep_notes *restrict notes) {
    bs_sweep_places(empty, lacks, notes, false);
}

// Writes the symbol wherever it is a cell's only candidate or has its only place in a house.
// Returns the lanes where it did.
BS_STAGE bs_plane bs_sweep_write(bs_plane *restrict empty, bs_plane *restrict lacks,
                                 const bs_sweep_notes *restrict notes) {
    bs_plane changed = {0};
    bs_plane left_over[27];
    BS_UNROLL for (int box = 0; box < 9; box++) {
        int top = box / 3 * 3;
        int left = box % 3 * 3;
        bs_plane singles[3][3];
        bs_plane across[3];
        BS_UNROLL for (int i = 0; i < 3; i++) {
            bs_plane crossing = notes->has_choice[box] & notes->has_choice[BS_FIRST_ROW + top + i];
            BS_UNROLL for (int j = 0; j < 3; j++) {
                int cell = (top + i) * 9 + left + j;
                bs_plane open = bs_and3(notes->several[cell], crossing,
                                        notes->has_choice[BS_FIRST_COLUMN + left + j]);
                singles[i][j] = notes->candidate[cell] & ~open;
                empty[cell] ^= singles[i][j];
            }
            across[i] = bs_or3(singles[i][0], singles[i][1], singles[i][2]);
        }
        bs_plane in_box = bs_or3(across[0], across[1], across[2]);
        lacks[box] &= ~in_box;
        changed |= in_box;
        BS_UNROLL for (int i = 0; i < 3; i++) {
            int row = BS_FIRST_ROW + top + i;
            int column = BS_FIRST_COLUMN + left + i;
            left_over[row] = left == 0 ? across[i] : left_over[row] | across[i];
            left_over[column] = top == 0 ? bs_or3(singles[0][i], singles[1][i], singles[2][i]) : bs_or3(left_over[column], singles[0][i], singles[1][i]) | singles[2][i];
            if (left == 6) lacks[row] &= ~left_over[row];
            if (top == 6) lacks[column] &= ~left_over[column];
        }
        BS_FORGET_REGISTERS();
    }
    return changed;
}

BS_INLINE bs_plane bs_sweep_union(const bs_plane *planes, int count) {
    bs_plane any = {0};
    BS_UNROLL for (int i = 0; i < count; i += 3) {
        any |= bs_or3(planes[i], planes[i + 1], planes[i + 2]);
    }
    return any;
}

static void bs_sweep(const bs_shape *shape, bs_planes *planes, bool hidden,
                     bs_sweep_report *report) {
    (void)shape;
    bs_sweep_notes notes;
    for (int house = 0; !hidden && house < 27; house++) {
        notes.has_choice[house] = ~(bs_plane){0};
    }
    bs_sweep_cells(planes, &notes, report);
    bs_plane lacking = {0};
    for (int symbol = 0; symbol < 9; symbol++) {
        bs_plane *lacks = planes->lacks[symbol];
        if (hidden) {
            report->dead |= bs_sweep_houses(planes->empty, lacks, &notes);
        } else {
            bs_sweep_candidates(planes->empty, lacks, &notes);
        }
        report->changed |= bs_sweep_write(planes->empty, lacks, &notes);
        lacking |= bs_sweep_union(lacks, 27);
    }
    report->unfilled = bs_sweep_union(planes->empty, 81);
    report->dead |= lacking & ~report->unfilled;
}
