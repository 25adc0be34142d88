// The bivalue universal grave: but for a few extra candidates, every empty cell has two
// candidates and every digit two places in each house. Such a position never has exactly one
// solution, so one of the extras is true.
#include "logic/techniques/finders.h"

#include <string.h>

enum { LARGEST_SUBSET = 6 };

typedef struct {
    int count;
    uint16_t cells[BS_MAX_CELLS]; // those with extras
    bs_mask extras[BS_MAX_CELLS]; // by cell
    bs_mask all_extras;
} grave;

// A digit with other than two places must lose one, and only a cell with three candidates can.
static bool collect_extras(const bs_sheet *sheet, int house, grave *found) {
    BS_EACH_BIT(digit, sheet->missing[house]) {
        if (bs_exactly(sheet->places[house][digit], 2)) {
            continue;
        }
        bs_mask crowded = 0;
        BS_EACH_BIT(slot, sheet->places[house][digit]) {
            crowded |= (bs_mask)bs_more_than(bs_sheet_candidates(sheet, house, slot), 2) << slot;
        }
        if (!crowded) {
            return false;
        }
        if (bs_exactly(crowded, 1)) {
            int cell = bs_sheet_cell(sheet, house, bs_lowest(crowded));
            if (!found->extras[cell]) {
                found->cells[found->count++] = cell;
            }
            found->extras[cell] |= bs_bit(digit);
            found->all_extras |= bs_bit(digit);
        }
    }
    return true;
}

static bool is_paired_without_extras(const bs_sheet *sheet, int house, const grave *found) {
    bs_mask once = 0;
    bs_mask twice = 0;
    BS_EACH_BIT(slot, sheet->empty[house]) {
        int cell = bs_sheet_cell(sheet, house, slot);
        bs_mask digits = sheet->position.candidates[cell] & ~found->extras[cell];
        if (!bs_exactly(digits, 2) || (digits & twice)) {
            return false;
        }
        twice |= once & digits;
        once |= digits;
    }
    return once == twice;
}

static bool find_pattern(const bs_sheet *sheet, grave *found) {
    const bs_shape *shape = sheet->position.shape;
    found->count = 0;
    found->all_extras = 0;
    memset(found->extras, 0, shape->cell_count * sizeof(bs_mask));
    for (int house = 0; house < shape->house_count; house++) {
        if (!collect_extras(sheet, house, found)) {
            return false;
        }
    }
    for (int house = 0; house < shape->house_count; house++) {
        if (!is_paired_without_extras(sheet, house, found)) {
            return false;
        }
    }
    return found->count > 0;
}

static void begin(bs_scan *scan, const bs_rung *rung, const grave *found, int form, int surcharge) {
    bs_scan_begin(scan, rung->technique, rung->rating + surcharge, found->all_extras);
    scan->step->form = form;
    for (int i = 0; i < found->count; i++) {
        bs_scan_mark_cell(scan, BS_ROLE_PIVOT, found->cells[i], found->extras[found->cells[i]]);
    }
}

// The slots of the cells with extras, or none unless the house holds them all.
static bs_mask slots_in(const bs_sheet *sheet, int house, const grave *found) {
    bs_mask slots = 0;
    for (int i = 0; i < found->count; i++) {
        slots |= bs_sheet_slot_bit(sheet, house, found->cells[i]);
    }
    return bs_mask_count(slots) == found->count ? slots : 0;
}

static bool try_locked_digit(bs_scan *scan, const bs_rung *rung, const grave *found, int house) {
    const bs_mask *candidates = scan->sheet->position.candidates;
    int a = found->cells[0];
    int b = found->cells[1];
    bs_mask locked = candidates[a] & candidates[b] & ~found->all_extras;
    bs_mask slots = slots_in(scan->sheet, house, found);
    if (!slots || !bs_exactly(locked, 1)) {
        return false;
    }
    begin(scan, rung, found, BS_LOCKED_IN_ROOFS, 1);
    bs_step_remove(scan->step, a, candidates[a] & ~found->extras[a] & ~locked);
    bs_step_remove(scan->step, b, candidates[b] & ~found->extras[b] & ~locked);
    bs_scan_mark_house(scan, BS_ROLE_COVER, house);
    bs_scan_mark_slots(scan, BS_ROLE_COVER, house, slots, locked);
    return true;
}

// The cells with extras act as one cell that holds them all.
static bool try_naked_subset(bs_scan *scan, const bs_rung *rung, const grave *found, int house) {
    bs_mask slots = slots_in(scan->sheet, house, found);
    bs_mask others = scan->sheet->empty[house] & ~slots;
    bs_mask candidates[BS_MAX_SIDE];
    bs_cover covers[BS_MAX_COVERS];
    bs_sheet_gather(scan->sheet, house, candidates);
    for (int size = 2; slots && size <= LARGEST_SUBSET; size++) {
        int count =
            bs_scan_covers(scan, &(bs_cover_query){candidates, others, size - 1, 0, size}, covers);
        for (int c = 0; c < count; c++) {
            bs_cover subset = covers[c];
            begin(scan, rung, found, BS_EXTRAS_IN_NAKED_SUBSET, size);
            if (!(found->all_extras & ~subset.covered) &&
                bs_scan_remove_slots(scan, house, others & ~subset.chosen, subset.covered)) {
                bs_scan_mark_house(scan, BS_ROLE_COVER, house);
                bs_scan_mark_slots(scan, BS_ROLE_COVER, house, subset.chosen, subset.covered);
                return true;
            }
        }
    }
    return false;
}

bool bs_find_grave(bs_scan *scan, const bs_rung *rung) {
    grave found;
    if (!find_pattern(scan->sheet, &found)) {
        return false;
    }
    int first = found.cells[0];
    if (found.count == 1) {
        begin(scan, rung, &found, BS_ONE_ROOF, 0);
        bs_step_remove(scan->step, first,
                       scan->sheet->position.candidates[first] & ~found.all_extras);
        return true;
    }
    bool one_digit = bs_exactly(found.all_extras, 1);
    begin(scan, rung, &found, BS_SHARED_EXTRA, 1);
    if (one_digit && bs_scan_remove_seen_by_all(scan, found.cells, found.count, found.all_extras)) {
        return true;
    }
    const bs_seat *seat = &scan->sheet->seats[first];
    for (int h = 0; found.count == 2 && h < seat->house_count; h++) {
        if (try_locked_digit(scan, rung, &found, seat->houses[h])) {
            return true;
        }
    }
    for (int h = 0; !one_digit && h < seat->house_count; h++) {
        if (try_naked_subset(scan, rung, &found, seat->houses[h])) {
            return true;
        }
    }
    return false;
}
