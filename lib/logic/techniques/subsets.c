// Subsets: n digits confined to n cells of a house (hidden), or n cells confined to n digits
// (naked).
#include "logic/techniques/finders.h"

static void begin(bs_scan *scan, const bs_rung *rung, int house, bs_mask slots, bs_mask digits) {
    bs_scan_begin(scan, rung->technique, rung->rating, digits);
    bs_scan_mark_house(scan, BS_ROLE_PATTERN, house);
    bs_scan_mark_slots(scan, BS_ROLE_PATTERN, house, slots, digits);
}

static int list_hidden(bs_scan *scan, int house, int size, bs_cover *covers) {
    const bs_mask *places = scan->sheet->places[house];
    bs_mask usable = bs_sets_up_to(places, scan->sheet->missing[house], size);
    return bs_scan_covers(scan, &(bs_cover_query){places, usable, size, 0, size}, covers);
}

// Looks for another digit that the subset would leave with one place.
static bool place_beside(bs_scan *scan, const bs_rung *rung, int house, bs_cover subset) {
    const bs_sheet *sheet = scan->sheet;
    BS_EACH_BIT(digit, sheet->missing[house] & ~subset.chosen) {
        bs_mask places = sheet->places[house][digit];
        bs_mask outside = places & ~subset.covered;
        if (outside != places && bs_exactly(outside, 1)) {
            begin(scan, rung, house, subset.covered, subset.chosen);
            bs_scan_mark_slots(scan, BS_ROLE_OFF, house, places & ~outside, bs_bit(digit));
            bs_scan_place(scan, bs_sheet_cell(sheet, house, bs_lowest(outside)), digit);
            return true;
        }
    }
    return false;
}

bool bs_find_direct_hidden_subset(bs_scan *scan, const bs_rung *rung) {
    const bs_sheet *sheet = scan->sheet;
    bs_cover covers[BS_MAX_COVERS];
    for (int i = 0; i < sheet->position.shape->house_count; i++) {
        int house = sheet->scan_order[i];
        if (!bs_more_than(sheet->empty[house], rung->size)) {
            continue;
        }
        int count = list_hidden(scan, house, rung->size, covers);
        for (int c = 0; c < count; c++) {
            if (place_beside(scan, rung, house, covers[c])) {
                return true;
            }
        }
    }
    return false;
}

bool bs_find_hidden_subset(bs_scan *scan, const bs_rung *rung) {
    const bs_sheet *sheet = scan->sheet;
    bs_cover covers[BS_MAX_COVERS];
    for (int i = 0; i < sheet->position.shape->house_count; i++) {
        int house = sheet->scan_order[i];
        // In a fuller house the other cells are a naked subset that is no larger.
        if (!bs_more_than(sheet->empty[house], 2 * rung->size)) {
            continue;
        }
        int count = list_hidden(scan, house, rung->size, covers);
        for (int c = 0; c < count; c++) {
            begin(scan, rung, house, covers[c].covered, covers[c].chosen);
            if (bs_scan_remove_slots(scan, house, covers[c].covered, ~covers[c].chosen) &&
                bs_scan_report(scan)) {
                return true;
            }
        }
    }
    return false;
}

bool bs_find_naked_subset(bs_scan *scan, const bs_rung *rung) {
    const bs_sheet *sheet = scan->sheet;
    bs_cover covers[BS_MAX_COVERS];
    bs_mask candidates[BS_MAX_SIDE];
    for (int i = 0; i < sheet->position.shape->house_count; i++) {
        int house = sheet->scan_order[i];
        if (!bs_more_than(sheet->empty[house], 2 * rung->size - 1)) {
            continue;
        }
        bs_sheet_gather(sheet, house, candidates);
        bs_mask usable = bs_sets_up_to(candidates, sheet->empty[house], rung->size);
        bs_cover_query query = {candidates, usable, rung->size, 0, rung->size};
        int count = bs_scan_covers(scan, &query, covers);
        for (int c = 0; c < count; c++) {
            begin(scan, rung, house, covers[c].chosen, covers[c].covered);
            if (bs_scan_remove_slots(scan, house, ~covers[c].chosen, covers[c].covered) &&
                bs_scan_report(scan)) {
                return true;
            }
        }
    }
    return false;
}
