// Fish: a digit whose places in n parallel lines, the bases, lie in n cross lines, the covers.
// A finned fish has other places too, its fins, and clears only the cells that see them all.
#include "logic/scan.h"

// The lines of one grid, each numbered like the slots of the other kind.
typedef struct {
    int first_base;
    int first_cover;
} frame;

typedef struct {
    int digit;
    bs_subset lines;
} fish;

static bool write_step(bs_scan *scan, bs_technique technique, frame lines, fish found) {
    bs_mask digit = bs_bit(found.digit);
    bs_scan_begin(scan, technique, digit);
    BS_EACH_BIT(i, found.lines.chosen) {
        int base = lines.first_base + i;
        bs_scan_mark_in_house(scan, BS_ROLE_PATTERN, base, scan->grid->places[base][found.digit],
                              digit);
    }
    BS_EACH_BIT(i, found.lines.covered) {
        bs_scan_mark_house(scan, BS_ROLE_COVER, lines.first_cover + i);
        bs_scan_remove_slots(scan, lines.first_cover + i, ~found.lines.chosen, digit);
    }
    return bs_scan_report(scan);
}

// Lists a digit's fish that remove something.
static int list_fish(bs_scan *scan, frame lines, int digit, int size, bs_subset *subsets) {
    const bs_pencil_grid *grid = scan->grid;
    bs_mask places[BS_MAX_SIDE];
    bs_mask open = 0;
    for (int i = 0; i < grid->position.shape->side; i++) {
        places[i] = grid->places[lines.first_base + i][digit];
        open |= (bs_mask)(places[i] != 0) << i;
    }
    // With fewer open lines, the other lines hold a fish that is no larger.
    if (!scan->alone && !bs_more_than(open, 2 * size - 1)) {
        return 0;
    }
    bs_subset_query query = {places, bs_sets_up_to(places, open, size), size, 0, size};
    int count = bs_scan_subsets(scan, &query, subsets);
    int kept = 0;
    for (int c = 0; c < count; c++) {
        bs_mask elsewhere = 0;
        BS_EACH_BIT(i, open & ~subsets[c].chosen) {
            elsewhere |= places[i];
        }
        if (elsewhere & subsets[c].covered) {
            subsets[kept++] = subsets[c];
        }
    }
    return kept;
}

// The lowest set of lines wins, and then the lowest digit.
static bool scan_frame(bs_scan *scan, bs_technique technique, frame lines) {
    bs_subset subsets[BS_MAX_SUBSETS];
    fish best = {0};
    int size = bs_techniques[technique].size;
    for (int digit = 0; digit < scan->grid->position.shape->side; digit++) {
        int count =
            bs_scan_skips_digit(scan, digit) ? 0 : list_fish(scan, lines, digit, size, subsets);
        for (int c = 0; c < count; c++) {
            if (scan->sink) {
                write_step(scan, technique, lines, (fish){digit, subsets[c]});
            } else if (!best.lines.chosen || subsets[c].chosen < best.lines.chosen) {
                best = (fish){digit, subsets[c]};
            }
        }
    }
    return best.lines.chosen && write_step(scan, technique, lines, best);
}

// A candidate that a finned fish might remove, by its base line and its cover line.
typedef struct {
    int digit;
    int line;
    int slot;
} target;

// The fins are the places of the bases outside the covers. A fish is reported for its first
// removal.
static bool try_finned(bs_scan *scan, bs_technique technique, frame lines, fish found, int cell) {
    const bs_pencil_grid *grid = scan->grid;
    bs_mask digit = bs_bit(found.digit);
    uint16_t fins[BS_MAX_CELLS];
    int fin_count = 0;
    bs_mask body = 0;
    bs_scan_begin(scan, technique, digit);
    BS_EACH_BIT(i, found.lines.chosen) {
        int base = lines.first_base + i;
        bs_mask places = grid->places[base][found.digit];
        body |= places & found.lines.covered;
        scan->step->form |= bs_exactly(places & found.lines.covered, 1) ? BS_SASHIMI : BS_FINNED;
        bs_scan_mark_in_house(scan, BS_ROLE_PATTERN, base, places & found.lines.covered, digit);
        BS_EACH_BIT(slot, places & ~found.lines.covered) {
            fins[fin_count] = bs_pencil_cell(grid, base, slot);
            bs_scan_mark_cell(scan, BS_ROLE_PIVOT, fins[fin_count++], digit);
        }
    }
    BS_EACH_BIT(i, found.lines.covered) {
        int cover = lines.first_cover + i;
        bs_scan_mark_house(scan, BS_ROLE_COVER, cover);
        BS_EACH_BIT(slot, grid->places[cover][found.digit] & ~found.lines.chosen) {
            bool sees_fins = true;
            for (int f = 0; f < fin_count; f++) {
                sees_fins &= bs_pencil_sees(grid, bs_pencil_cell(grid, cover, slot), fins[f]);
            }
            bs_scan_remove_slots(scan, cover, sees_fins ? bs_bit(slot) : 0, digit);
        }
    }
    return fin_count > 0 && body == found.lines.covered && scan->step->removal_count > 0 &&
           scan->step->removals[0].cell == cell && bs_scan_report(scan);
}

// Without the places that the target sees, the bases must fit its own cover and a few more.
static bool try_target(bs_scan *scan, bs_technique technique, frame lines, target aim) {
    const bs_pencil_grid *grid = scan->grid;
    int size = bs_techniques[technique].size;
    int cell = bs_pencil_cell(grid, lines.first_base + aim.line, aim.slot);
    bs_mask unseen[BS_MAX_SIDE];
    bs_mask usable = 0;
    bool has_fins = false;
    for (int i = 0; i < grid->position.shape->side; i++) {
        bs_mask places = i == aim.line ? 0 : grid->places[lines.first_base + i][aim.digit];
        unseen[i] = places;
        BS_EACH_BIT(slot, places & ~bs_bit(aim.slot)) {
            if (bs_pencil_sees(grid, cell, bs_pencil_cell(grid, lines.first_base + i, slot))) {
                unseen[i] &= ~bs_bit(slot);
            }
        }
        if (bs_more_than(places, 1) && unseen[i] && !bs_more_than(unseen[i], size)) {
            usable |= bs_bit(i);
            has_fins |= unseen[i] != places;
        }
    }
    bs_subset subsets[BS_MAX_SUBSETS];
    bs_subset_query query = {unseen, usable, size, bs_bit(aim.slot), size};
    int count = has_fins ? bs_scan_subsets(scan, &query, subsets) : 0;
    for (int c = 0; c < count; c++) {
        if (try_finned(scan, technique, lines, (fish){aim.digit, subsets[c]}, cell)) {
            return true;
        }
    }
    return false;
}

static bool scan_frame_for_fins(bs_scan *scan, bs_technique technique, frame lines) {
    int side = scan->grid->position.shape->side;
    for (int digit = 0; digit < side; digit++) {
        for (int line = 0; line < side; line++) {
            BS_EACH_BIT(slot, scan->grid->places[lines.first_base + line][digit]) {
                if (bs_scan_spend(scan, side) &&
                    try_target(scan, technique, lines, (target){digit, line, slot})) {
                    return true;
                }
            }
        }
    }
    return false;
}

BS_INLINE bool scan_frames(bs_scan *scan, bs_technique technique,
                           bool scan_one(bs_scan *, bs_technique, frame)) {
    const bs_shape *shape = scan->grid->position.shape;
    for (int i = 0; i < shape->grid_count; i++) {
        int rows = shape->box_count + i * shape->side;
        int columns = rows + shape->grid_count * shape->side;
        if (scan_one(scan, technique, (frame){columns, rows}) ||
            scan_one(scan, technique, (frame){rows, columns})) {
            return true;
        }
    }
    return false;
}

bool bs_find_fish(bs_scan *scan, bs_technique technique) {
    return scan_frames(scan, technique, scan_frame);
}

bool bs_find_finned_fish(bs_scan *scan, bs_technique technique) {
    return scan_frames(scan, technique, scan_frame_for_fins);
}
