// The sweep for a 9x9. It counts by threes, so that a box and its lines share their crossings' work.
#pragma once

#include "search/lanes/sweep.h"

#define BS_ROLLED _Pragma("GCC unroll 1")
enum { BS_FIRST_ROW = 9, BS_FIRST_COLUMN = 18 }; // among the houses, after the boxes

typedef struct {
    bs_plane several[81];    // the cell had more than one candidate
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

// Notes whether the symbol has a choice of places in a house. Adds to `dead` where it has none.
BS_INLINE bs_plane bs_sweep_house(const bs_plane *lacks, bs_sweep_notes *notes, size_t house,
                                  bs_tally places, bs_plane dead) {
    notes->has_choice[house] = places.twice;
    return bs_or_but(dead, lacks[house], places.once);
}

// Counts one symbol's places in each box and row.
BS_STAGE bs_plane bs_sweep_bands(const bs_plane *restrict empty, const bs_plane *restrict lacks,
                                 bs_sweep_notes *restrict notes, bs_plane dead) {
    bs_plane columns[9];
    BS_UNROLL for (size_t column = 0; column < 9; column++) {
        columns[column] = lacks[BS_FIRST_COLUMN + column];
    }
    BS_ROLLED for (size_t top = 0; top < 9; top += 3) {
        bs_tally boxes[3];
        bs_plane box_lacks[3] = {lacks[top], lacks[top + 1], lacks[top + 2]};
        BS_UNROLL for (size_t row = 0; row < 3; row++) {
            bs_tally crossings[3];
            BS_UNROLL for (size_t stack = 0; stack < 3; stack++) {
                bs_plane fits = box_lacks[stack] & lacks[BS_FIRST_ROW + top + row];
                bs_plane places[3];
                BS_UNROLL for (size_t i = 0; i < 3; i++) {
                    size_t column = stack * 3 + i;
                    places[i] = bs_and3(empty[(top + row) * 9 + column], fits, columns[column]);
                }
                crossings[stack] = bs_tally_of(places[0], places[1], places[2]);
                boxes[stack] = row == 0 ? crossings[stack] : bs_tally_add(boxes[stack], crossings[stack]);
            }
            dead = bs_sweep_house(lacks, notes, BS_FIRST_ROW + top + row, bs_tally_sum(crossings), dead);
            BS_FORGET_REGISTERS();
        }
        BS_UNROLL for (size_t stack = 0; stack < 3; stack++) {
            dead = bs_sweep_house(lacks, notes, top + stack, boxes[stack], dead);
        }
    }
    return dead;
}

// Writes the symbol wherever it is a cell's only candidate or has its only place in a house.
BS_STAGE void bs_sweep_write(bs_plane *restrict empty, bs_plane *restrict lacks,
                                 const bs_sweep_notes *restrict notes, bs_plane naked_only, bs_sweep_report *restrict report) {
    bs_plane rows[9];
    BS_UNROLL for (size_t row = 0; row < 9; row++) {
        rows[row] = lacks[BS_FIRST_ROW + row];
    }
    bs_plane dead = {0};
    bs_plane changed = {0};
    BS_ROLLED for (size_t stack = 0; stack < 3; stack++) {
        bs_plane boxes[3] = {lacks[stack], lacks[3 + stack], lacks[6 + stack]};
        BS_ROLLED for (size_t column = stack * 3; column < stack * 3 + 3; column++) {
            bs_plane places[9];
            bs_tally crossings[3];
            bs_plane column_lacks = lacks[BS_FIRST_COLUMN + column];
            BS_UNROLL for (size_t band = 0; band < 3; band++) {
                bs_plane fits = column_lacks & boxes[band];
                BS_UNROLL for (size_t row = band * 3; row < band * 3 + 3; row++) {
                    places[row] = bs_and3(empty[row * 9 + column], fits, rows[row]);
                }
                crossings[band] = bs_tally_of(places[band * 3], places[band * 3 + 1], places[band * 3 + 2]);
            }
            bs_tally tally = bs_tally_sum(crossings);
            dead = bs_or_but(dead, column_lacks, tally.once);
            tally.twice |= naked_only;
            bs_plane in_column[3];
            BS_UNROLL for (size_t band = 0; band < 3; band++) {
                bs_plane choice = tally.twice & notes->has_choice[band * 3 + stack];
                BS_UNROLL for (size_t row = band * 3; row < band * 3 + 3; row++) {
                    places[row] &= ~bs_and3(notes->several[row * 9 + column], choice, notes->has_choice[BS_FIRST_ROW + row]);
                    empty[row * 9 + column] ^= places[row];
                    rows[row] &= ~places[row];
                }
                in_column[band] = bs_or3(places[band * 3], places[band * 3 + 1], places[band * 3 + 2]);
                boxes[band] &= ~in_column[band];
            }
            lacks[BS_FIRST_COLUMN + column] = column_lacks & ~bs_or3(in_column[0], in_column[1], in_column[2]);
            BS_FORGET_REGISTERS();
        }
        BS_UNROLL for (size_t band = 0; band < 3; band++) {
            changed |= lacks[band * 3 + stack] ^ boxes[band];
lacks[band * 3 + stack] = boxes[band];
        }
    }
    BS_UNROLL for (size_t row = 0; row < 9; row++) {
        lacks[BS_FIRST_ROW + row] = rows[row];
    }
    report->changed |= changed;
    report->dead |= dead & ~naked_only;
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
            report->dead = bs_sweep_bands(planes->empty, lacks, &notes, report->dead);
        }
        bs_sweep_write(planes->empty, lacks, &notes, (bs_plane){0} - !hidden, report);
        lacking |= bs_sweep_union(lacks, 27);
    }
    report->unfilled = bs_sweep_union(planes->empty, 81);
    report->dead |= lacking & ~report->unfilled;
}
