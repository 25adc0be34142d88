// Singles: the last cell of a house, a digit's last place, and a cell's last candidate.
#include "logic/techniques/finders.h"

static inline bool place_in_house(bs_scan *scan, const bs_rung *rung, int house, int digit) {
    int cell = bs_sheet_cell(scan->sheet, house, bs_lowest(scan->sheet->places[house][digit]));
    bs_scan_begin(scan, rung->technique, rung->rating, bs_bit(digit));
    bs_scan_place(scan, cell, digit);
    bs_scan_mark_house(scan, BS_ROLE_PATTERN, house);
    bs_scan_mark_cell(scan, BS_ROLE_PATTERN, cell, bs_bit(digit));
    return true;
}

bool bs_find_full_house(bs_scan *scan, const bs_rung *rung) {
    const bs_sheet *sheet = scan->sheet;
    for (int i = 0; sheet->nearly_full && i < sheet->position.shape->house_count; i++) {
        int house = sheet->scan_order[i];
        if (bs_exactly(sheet->empty[house], 1)) {
            bs_mask digits = bs_sheet_candidates(sheet, house, bs_lowest(sheet->empty[house]));
            return digits && place_in_house(scan, rung, house, bs_lowest(digits));
        }
    }
    return false;
}

bool bs_find_hidden_single(bs_scan *scan, const bs_rung *rung) {
    const bs_sheet *sheet = scan->sheet;
    for (int i = 0; i < sheet->position.shape->house_count; i++) {
        int house = sheet->scan_order[i];
        BS_EACH_BIT(digit, sheet->scarce[house] & sheet->missing[house]) {
            if (sheet->places[house][digit]) {
                place_in_house(scan, rung, house, digit);
                bool in_box = house < sheet->first_house[BS_ROW];
                scan->step->rating = in_box ? BS_HIDDEN_SINGLE_IN_BOX : BS_HIDDEN_SINGLE_IN_LINE;
                return true;
            }
        }
    }
    return false;
}

bool bs_find_naked_single(bs_scan *scan, const bs_rung *rung) {
    const bs_position *position = &scan->sheet->position;
    for (int cell = 0; cell < position->shape->cell_count; cell++) {
        bs_mask digits = position->candidates[cell];
        if (bs_exactly(digits, 1)) {
            bs_scan_begin(scan, rung->technique, rung->rating, digits);
            bs_scan_place(scan, cell, bs_lowest(digits));
            bs_scan_mark_cell(scan, BS_ROLE_PATTERN, cell, digits);
            return true;
        }
    }
    return false;
}
