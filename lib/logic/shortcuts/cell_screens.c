// Screens for wings and aligned exclusion, which rest on cells with few candidates.
#include "logic/shortcuts/screens.h"

bool bs_screen_xy_wings(const bs_bitboards *boards) {
    for (bs_cell_walk pivot = bs_cells_of(boards->bivalue); bs_next_cell(&pivot);) {
        bs_mask digits = bs_digits_of(boards, pivot.cell);
        bs_cell_set wings = bs_peers_of(boards, pivot.cell) & boards->bivalue;
        bs_cell_set with_x = wings & boards->places[bs_lowest(digits)];
        bs_cell_set with_y = wings & boards->places[bs_highest(digits)];
        for (bs_cell_walk a = bs_cells_of(with_x & ~with_y); bs_next_cell(&a);) {
            bs_cell_set z = boards->places[bs_lowest(bs_digits_of(boards, a.cell) & ~digits)];
            for (bs_cell_walk b = bs_cells_of(with_y & z); bs_next_cell(&b);) {
                if (bs_cell_set_any(z & bs_peers_of(boards, a.cell) &
                                    bs_peers_of(boards, b.cell))) {
                    return true;
                }
            }
        }
    }
    return false;
}

// Whether a candidate z sees the pivot and a cell of each set.
static bool sees_wings(const bs_bitboards *boards, int pivot, bs_cell_set z, bs_cell_set xz,
                       bs_cell_set yz) {
    return ((int)bs_cell_set_any(xz) & bs_cell_set_any(yz)) &&
           bs_cell_set_any(z & bs_peers_of(boards, pivot) & bs_peers_of_any(boards, xz) &
                           bs_peers_of_any(boards, yz));
}

bool bs_screen_xyz_wings(const bs_bitboards *boards) {
    for (bs_cell_walk pivot = bs_cells_of(boards->trivalue); bs_next_cell(&pivot);) {
        bs_mask digits = bs_digits_of(boards, pivot.cell);
        bs_cell_set wings = bs_peers_of(boards, pivot.cell) & boards->bivalue;
        bs_cell_set a = boards->places[bs_lowest(digits)];
        bs_cell_set b = boards->places[bs_lowest(digits & (digits - 1))];
        bs_cell_set c = boards->places[bs_highest(digits)];
        if (sees_wings(boards, pivot.cell, a, wings & a & b, wings & a & c) ||
            sees_wings(boards, pivot.cell, b, wings & b & a, wings & b & c) ||
            sees_wings(boards, pivot.cell, c, wings & c & a, wings & c & b)) {
            return true;
        }
    }
    return false;
}

// Whether the digit, in some other cell, would leave `partner` no candidate: each of the others
// would empty a cell that sees both.
static bool excludes_with(const bs_bitboards *boards, int digit, int partner) {
    bs_cell_set peers = bs_peers_of(boards, partner);
    bs_cell_set excluders = peers & boards->bivalue & boards->places[digit];
    bs_mask digits = bs_digits_of(boards, partner);
    bs_cell_set victims = boards->places[digit] & ~bs_cell_set_of(partner);
    if (digits & bs_bit(digit)) {
        victims &= peers;
    }
    BS_EACH_BIT(other, digits & ~bs_bit(digit)) {
        victims &= bs_peers_of_any(boards, excluders & boards->places[other]);
    }
    return bs_cell_set_any(victims);
}

bool bs_screen_aligned_pairs(const bs_bitboards *boards) {
    bs_cell_set near_pair[9][9] = {0}; // the cells that see a cell with just these two digits
    for (bs_cell_walk at = bs_cells_of(boards->bivalue); bs_next_cell(&at);) {
        bs_mask digits = bs_digits_of(boards, at.cell);
        near_pair[bs_lowest(digits)][bs_highest(digits)] |= bs_peers_of(boards, at.cell);
        near_pair[bs_highest(digits)][bs_lowest(digits)] |= bs_peers_of(boards, at.cell);
    }
    for (int digit = 0; digit < 9; digit++) {
        // With one excluder, the partner would be half of a naked pair.
        bs_cell_set partners = boards->open & ~(boards->bivalue & boards->places[digit]);
        near_pair[digit][digit] = partners;
        for (int other = 0; other < 9; other++) {
            partners &= near_pair[digit][other] | ~boards->places[other];
        }
        for (bs_cell_walk at = bs_cells_of(partners); bs_next_cell(&at);) {
            if (excludes_with(boards, digit, at.cell)) {
                return true;
            }
        }
    }
    return false;
}

// The ways to fill two cells with digits x and y are held as a set of cells: x is the row, y the
// column.
typedef struct {
    bs_cell_set as_first[81]; // by cell, the ways that its candidates allow
    bs_cell_set as_second[81];
    bs_cell_set different; // those in which x is not y
    bs_cell_set emptying[81]
                        [9]; // by excluder and a third cell's digit: those that leave it nothing
} ways;

static bs_cell_set first_takes(const bs_bitboards *boards, int digit) {
    return boards->houses[BS_9X9_ROWS + digit];
}

static bs_cell_set second_takes(const bs_bitboards *boards, int digit) {
    return boards->houses[BS_9X9_COLUMNS + digit];
}

static bs_cell_set either_takes(const bs_bitboards *boards, int digit) {
    return first_takes(boards, digit) | second_takes(boards, digit);
}

static void tabulate(const bs_bitboards *boards, ways *table) {
    table->different = ~BS_NO_CELLS;
    for (int digit = 0; digit < 9; digit++) {
        table->different &= ~(first_takes(boards, digit) & second_takes(boards, digit));
    }
    for (bs_cell_walk at = bs_cells_of(boards->open); bs_next_cell(&at);) {
        table->as_first[at.cell] = table->as_second[at.cell] = BS_NO_CELLS;
        for (int third = 0; third < 9; third++) {
            table->emptying[at.cell][third] = ~BS_NO_CELLS;
        }
        BS_EACH_BIT(digit, bs_digits_of(boards, at.cell)) {
            table->as_first[at.cell] |= first_takes(boards, digit);
            table->as_second[at.cell] |= second_takes(boards, digit);
            bs_cell_set kept = table->emptying[at.cell][digit];
            for (int third = 0; third < 9; third++) {
                table->emptying[at.cell][third] &= either_takes(boards, digit);
            }
            table->emptying[at.cell][digit] = kept;
        }
    }
}

static bs_cell_set seeing_two(const bs_bitboards *boards, bs_cell_set cells) {
    bs_cell_set once = BS_NO_CELLS;
    bs_cell_set twice = BS_NO_CELLS;
    for (bs_cell_walk at = bs_cells_of(cells); bs_next_cell(&at);) {
        twice |= once & bs_peers_of(boards, at.cell);
        once |= bs_peers_of(boards, at.cell);
    }
    return twice;
}

// Two cells, the excluders that see both, and the ways to fill the two.
typedef struct {
    int first;
    int second;
    bs_cell_set excluders;
    bs_cell_set fillings;
} couple;

// Whether the digit, in some third cell, would leave the couple no way.
static bool excludes_with_both(const bs_bitboards *boards, const ways *table, const couple *cells,
                               int digit) {
    bs_cell_set thirds = seeing_two(boards, cells->excluders) & boards->places[digit] &
                         ~bs_cell_set_of(cells->first) & ~bs_cell_set_of(cells->second);
    for (bs_cell_walk third = bs_cells_of(thirds); bs_next_cell(&third);) {
        bs_cell_set peers = bs_peers_of(boards, third.cell);
        bs_cell_set left = cells->fillings;
        left &= bs_cell_set_has(peers, cells->first) ? ~first_takes(boards, digit) : left;
        left &= bs_cell_set_has(peers, cells->second) ? ~second_takes(boards, digit) : left;
        for (bs_cell_walk at = bs_cells_of(cells->excluders & peers); bs_next_cell(&at);) {
            left &= ~table->emptying[at.cell][digit];
        }
        if (!bs_cell_set_any(left)) {
            return true;
        }
    }
    return false;
}

// The digits that would leave the couple no way, from a third cell that saw everything.
static bs_mask fatal_digits(const bs_bitboards *boards, const ways *table, const couple *cells) {
    bs_cell_set failing[9];
    for (int digit = 0; digit < 9; digit++) {
        failing[digit] = either_takes(boards, digit);
    }
    for (bs_cell_walk at = bs_cells_of(cells->excluders); bs_next_cell(&at);) {
        for (int digit = 0; digit < 9; digit++) {
            failing[digit] |= table->emptying[at.cell][digit];
        }
    }
    bs_mask digits = 0;
    for (int digit = 0; digit < 9; digit++) {
        digits |= (bs_mask)!bs_cell_set_any(cells->fillings & ~failing[digit]) << digit;
    }
    return digits;
}

bool bs_screen_aligned_triples(const bs_bitboards *boards) {
    ways table;
    tabulate(boards, &table);
    bs_cell_set later = boards->open;
    for (bs_cell_walk first = bs_cells_of(boards->open); bs_next_cell(&first);) {
        bs_cell_set peers = bs_peers_of(boards, first.cell);
        bs_cell_set excluders = peers & (boards->bivalue | boards->trivalue);
        later &= ~bs_cell_set_of(first.cell);
        for (bs_cell_walk second = bs_cells_of(later & seeing_two(boards, excluders));
             bs_next_cell(&second);) {
            couple cells = {first.cell, second.cell, excluders & bs_peers_of(boards, second.cell),
                            table.as_first[first.cell] & table.as_second[second.cell]};
            cells.fillings &=
                bs_cell_set_has(peers, second.cell) ? table.different : cells.fillings;
            BS_EACH_BIT(digit, fatal_digits(boards, &table, &cells)) {
                if (excludes_with_both(boards, &table, &cells, digit)) {
                    return true;
                }
            }
        }
    }
    return false;
}
