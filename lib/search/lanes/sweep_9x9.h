// The sweep for a 9x9. Loads and stores limit its speed, so it works a symbol's places out twice
// rather than keep them: once by rows, and once by columns as it writes.
#pragma once

#include "search/lanes/sweep.h"

enum { BS_FIRST_ROW = 9, BS_FIRST_COLUMN = 18 }; // among the houses, after the boxes

typedef struct {
    bs_plane several[81];                 // the cell had more than one candidate
    bs_plane has_choice[BS_FIRST_COLUMN]; // the symbol in hand has several places in the box or row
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

// A line's tally from those of its three crossings.
BS_INLINE bs_tally bs_tally_line(const bs_tally *crossings) {
    bs_tally sum = bs_tally_of(crossings[0].once, crossings[1].once, crossings[2].once);
    sum.twice |= bs_or3(crossings[0].twice, crossings[1].twice, crossings[2].twice);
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
                    bs_plane fits =
                        crossing[symbol] & planes->lacks[symbol][BS_FIRST_COLUMN + column];
                    thrice = symbol < 2 ? thrice : bs_or_both(thrice, twice, fits);
                    twice = symbol < 1 ? twice : bs_or_both(twice, once, fits);
                    once |= fits;
                }
                notes->several[cell] = twice;
                dead = bs_or_but(dead, planes->empty[cell], once);
                no_pair_yet &= ~(planes->empty[cell] & twice & ~thrice);
                bs_sweep_pass_cell(report, cell, no_pair_yet);
            }
        }
    }
    bs_sweep_decode_pair_cell(report);
    report->dead = dead;
}

// Counts one symbol's places in each box and row. Returns the lanes where one has none for it.
BS_STAGE bs_plane bs_sweep_bands(const bs_plane *restrict empty, const bs_plane *restrict lacks,
                                 bs_sweep_notes *restrict notes) {
    bs_plane dead = {0};
    bs_plane columns[9];
    BS_UNROLL for (size_t column = 0; column < 9; column++) {
        columns[column] = lacks[BS_FIRST_COLUMN + column];
    }
    BS_ROLLED for (size_t top = 0; top < 9; top += 3) {
        bs_plane boxes[3] = {lacks[top], lacks[top + 1], lacks[top + 2]};
        bs_tally in_boxes[3];
        BS_UNROLL for (size_t i = 0; i < 3; i++) {
            size_t house = BS_FIRST_ROW + top + i;
            bs_tally crossings[3];
            BS_UNROLL for (size_t stack = 0; stack < 3; stack++) {
                const bs_plane *cells = empty + (top + i) * 9 + stack * 3;
                bs_plane fits = boxes[stack] & lacks[house];
                crossings[stack] = bs_tally_of(bs_and3(cells[0], fits, columns[stack * 3]),
                                               bs_and3(cells[1], fits, columns[stack * 3 + 1]),
                                               bs_and3(cells[2], fits, columns[stack * 3 + 2]));
                in_boxes[stack] =
                    i == 0 ? crossings[stack] : bs_tally_add(in_boxes[stack], crossings[stack]);
            }
            bs_tally in_row = bs_tally_line(crossings);
            notes->has_choice[house] = in_row.twice;
            dead = bs_or_but(dead, lacks[house], in_row.once);
            BS_FORGET_REGISTERS();
        }
        BS_UNROLL for (size_t stack = 0; stack < 3; stack++) {
            notes->has_choice[top + stack] = in_boxes[stack].twice;
            dead = bs_or_but(dead, boxes[stack], in_boxes[stack].once);
        }
    }
    return dead;
}

// One symbol on its way across the columns.
typedef struct {
    bs_plane rows[9];  // that lack it
    bs_plane boxes[3]; // of this stack, that lack it
    bs_plane dead;     // a column has no place for it
} bs_sweep_front;

// Writes the symbol wherever it is a cell's only candidate or has its only place in a house.
// Returns the lanes where it did.
BS_INLINE bs_plane bs_sweep_column(bs_plane *restrict empty, bs_plane lacks,
                                   const bs_sweep_notes *restrict notes, bs_sweep_front *front,
                                   size_t stack, size_t column, bs_plane naked_only) {
    bs_plane places[9];
    bs_tally crossings[3];
    BS_UNROLL for (size_t band = 0; band < 3; band++) {
        bs_plane fits = lacks & front->boxes[band];
        BS_UNROLL for (size_t row = band * 3; row < band * 3 + 3; row++) {
            places[row] = bs_and3(empty[row * 9 + column], fits, front->rows[row]);
        }
        crossings[band] = bs_tally_of(places[band * 3], places[band * 3 + 1], places[band * 3 + 2]);
    }
    bs_tally in_column = bs_tally_line(crossings);
    front->dead = bs_or_but(front->dead, lacks, in_column.once);
    in_column.twice |= naked_only;

    bs_plane written[3];
    BS_UNROLL for (size_t band = 0; band < 3; band++) {
        bs_plane choice = in_column.twice & notes->has_choice[band * 3 + stack];
        BS_UNROLL for (size_t row = band * 3; row < band * 3 + 3; row++) {
            size_t cell = row * 9 + column;
            places[row] &=
                ~bs_and3(notes->several[cell], choice, notes->has_choice[BS_FIRST_ROW + row]);
            empty[cell] ^= places[row];
            front->rows[row] &= ~places[row];
        }
        written[band] = bs_or3(places[band * 3], places[band * 3 + 1], places[band * 3 + 2]);
        front->boxes[band] &= ~written[band];
    }
    return bs_or3(written[0], written[1], written[2]);
}

BS_STAGE void bs_sweep_columns(bs_plane *restrict empty, bs_plane *restrict lacks,
                               const bs_sweep_notes *restrict notes, bool hidden,
                               bs_sweep_report *restrict report) {
    bs_plane naked_only = (bs_plane){0} - !hidden;
    bs_plane changed = {0};
    bs_sweep_front front = {0};
    BS_UNROLL for (size_t row = 0; row < 9; row++) {
        front.rows[row] = lacks[BS_FIRST_ROW + row];
    }
    BS_ROLLED for (size_t stack = 0; stack < 3; stack++) {
        BS_UNROLL for (size_t band = 0; band < 3; band++) {
            front.boxes[band] = lacks[band * 3 + stack];
        }
        BS_ROLLED for (size_t column = stack * 3; column < stack * 3 + 3; column++) {
            bs_plane *its = &lacks[BS_FIRST_COLUMN + column];
            bs_plane written =
                bs_sweep_column(empty, *its, notes, &front, stack, column, naked_only);
            *its ^= written;
            changed |= written;
            BS_FORGET_REGISTERS();
        }
        BS_UNROLL for (size_t band = 0; band < 3; band++) {
            lacks[band * 3 + stack] = front.boxes[band];
        }
    }
    BS_UNROLL for (size_t row = 0; row < 9; row++) {
        lacks[BS_FIRST_ROW + row] = front.rows[row];
    }
    report->changed |= changed;
    report->dead |= front.dead & ~naked_only;
}

// Of a multiple of three planes.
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
    for (int house = 0; !hidden && house < BS_COUNT(notes.has_choice); house++) {
        notes.has_choice[house] = ~(bs_plane){0};
    }
    bs_sweep_cells(planes, &notes, report);
    bs_plane lacking = {0};
    for (int symbol = 0; symbol < 9; symbol++) {
        bs_plane *lacks = planes->lacks[symbol];
        if (hidden) {
            report->dead |= bs_sweep_bands(planes->empty, lacks, &notes);
        }
        bs_sweep_columns(planes->empty, lacks, &notes, hidden, report);
        lacking |= bs_sweep_union(lacks, 27);
    }
    report->unfilled = bs_sweep_union(planes->empty, 81);
    report->dead |= lacking & ~report->unfilled;
}
