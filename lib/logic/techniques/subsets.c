// Subsets: n digits confined to n cells of a house (hidden), or n cells confined to n digits
// (naked).
#include "logic/scan.h"

static void begin(bs_scan *scan, bs_technique technique, int house, bs_mask slots, bs_mask digits) {
    bs_scan_begin(scan, technique, digits);
    bs_scan_mark_in_house(scan, BS_ROLE_PATTERN, house, slots, digits);
}

// Looks for another digit that the subset would leave with one place.
static bool place_beside(bs_scan *scan, bs_technique technique, int house, bs_subset subset) {
    const bs_pencil_grid *grid = scan->grid;
    BS_EACH_BIT(digit, grid->missing[house] & ~subset.chosen) {
        bs_mask places = grid->places[house][digit];
        bs_mask outside = places & ~subset.covered;
        if (outside != places && bs_exactly(outside, 1)) {
            begin(scan, technique, house, subset.covered, subset.chosen);
            bs_scan_mark_slots(scan, BS_ROLE_OFF, house, places & ~outside, bs_bit(digit));
            bs_scan_place(scan, bs_pencil_cell(grid, house, bs_lowest(outside)), digit);
            if (bs_scan_report(scan)) {
                return true;
            }
        }
    }
    return false;
}

static bool remove_other_digits(bs_scan *scan, bs_technique technique, int house,
                                bs_subset subset) {
    begin(scan, technique, house, subset.covered, subset.chosen);
    return bs_scan_remove_slots(scan, house, subset.covered, ~subset.chosen) &&
           bs_scan_report(scan);
}

bool bs_find_hidden_subset(bs_scan *scan, bs_technique technique) {
    const bs_pencil_grid *grid = scan->grid;
    bool direct = bs_techniques[technique].direct;
    int size = bs_techniques[technique].size;
    bs_subset subsets[BS_MAX_SUBSETS];
    for (int i = 0; i < grid->position.shape->house_count; i++) {
        int house = grid->scan_order[i];
        // With no more than twice its size, the other cells are a naked subset that is no larger.
        if (bs_scan_skips_house(scan, house) ||
            !bs_more_than(grid->empty[house], direct || scan->alone ? size : 2 * size)) {
            continue;
        }
        bs_mask usable = bs_sets_up_to(grid->places[house], grid->missing[house], size);
        bs_subset_query query = {grid->places[house], usable, size, 0, size};
        int count = bs_scan_subsets(scan, &query, subsets);
        for (int c = 0; c < count; c++) {
            if ((direct ? place_beside : remove_other_digits)(scan, technique, house, subsets[c])) {
                return true;
            }
        }
    }
    return false;
}

// The cells at `slots` of one house, as slots of another, as far as they lie in it.
static bs_mask slots_in(const bs_pencil_grid *grid, int other, int house, bs_mask slots) {
    bs_mask found = 0;
    BS_EACH_BIT(slot, slots) {
        found |= bs_pencil_slot_bit(grid, other, bs_pencil_cell(grid, house, slot));
    }
    return found;
}

static void clear_other_houses(bs_scan *scan, int house, bs_subset subset) {
    const bs_pencil_grid *grid = scan->grid;
    const bs_membership *member =
        &grid->memberships[bs_pencil_cell(grid, house, bs_lowest(subset.chosen))];
    int cleared[BS_MAX_CELL_HOUSES] = {house};
    int count = 1;
    for (int h = 0; h < member->house_count; h++) {
        int other = member->houses[h];
        if (other == house || bs_mask_count(slots_in(grid, other, house, subset.chosen)) <
                                  bs_mask_count(subset.chosen)) {
            continue;
        }
        bs_mask done = 0;
        for (int i = 0; i < count; i++) {
            done |= slots_in(grid, other, cleared[i], grid->empty[cleared[i]]);
        }
        bs_scan_mark_house(scan, BS_ROLE_PATTERN, other);
        bs_scan_remove_slots(scan, other, ~done, subset.covered);
        cleared[count++] = other;
    }
}

bool bs_find_naked_subset(bs_scan *scan, bs_technique technique) {
    const bs_pencil_grid *grid = scan->grid;
    bs_subset subsets[BS_MAX_SUBSETS];
    bs_mask candidates[BS_MAX_SIDE];
    int size = bs_techniques[technique].size;
    for (int i = 0; i < grid->position.shape->house_count; i++) {
        int house = grid->scan_order[i];
        if (bs_scan_skips_house(scan, house) ||
            !bs_more_than(grid->empty[house], scan->alone ? size : 2 * size - 1)) {
            continue;
        }
        bs_pencil_gather(grid, house, candidates);
        bs_mask usable = bs_sets_up_to(candidates, grid->empty[house], size);
        bs_subset_query query = {candidates, usable, size, 0, size};
        int count = bs_scan_subsets(scan, &query, subsets);
        for (int c = 0; c < count; c++) {
            begin(scan, technique, house, subsets[c].chosen, subsets[c].covered);
            if (scan->every_house) {
                clear_other_houses(scan, house, subsets[c]);
            }
            if (bs_scan_remove_slots(scan, house, ~subsets[c].chosen, subsets[c].covered) &&
                bs_scan_report(scan)) {
                return true;
            }
        }
    }
    return false;
}
