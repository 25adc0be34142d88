// Locked candidates: a digit whose places in one house, the base, all lie in another, the cover.
// From a box it is called pointing, and from a line claiming.
#include "logic/techniques/finders.h"

enum { CLAIMING_SURCHARGE = 2 };

typedef struct {
    int base;
    const bs_overlap *cover;
    int digit;
} lock;

static void begin(bs_scan *scan, const bs_rung *rung, const lock *found) {
    bool claiming = found->base >= scan->sheet->first_house[BS_ROW];
    bs_mask digit = bs_bit(found->digit);
    bs_scan_begin(scan, rung->technique + claiming, rung->rating + claiming * CLAIMING_SURCHARGE,
                  digit);
    bs_scan_mark_house(scan, BS_ROLE_PATTERN, found->base);
    bs_scan_mark_house(scan, BS_ROLE_COVER, found->cover->other);
    bs_scan_mark_slots(scan, BS_ROLE_PATTERN, found->base,
                       scan->sheet->places[found->base][found->digit], digit);
}

static bool remove_from_cover(bs_scan *scan, const bs_rung *rung, const lock *found) {
    begin(scan, rung, found);
    bs_scan_remove_slots(scan, found->cover->other, ~found->cover->there, bs_bit(found->digit));
    return bs_scan_report(scan);
}

// Looks for a house like the base in which the lock would leave the digit one place.
static bool place_beside_cover(bs_scan *scan, const bs_rung *rung, const lock *found) {
    const bs_sheet *sheet = scan->sheet;
    bs_house_kind kind = sheet->position.shape->houses[found->base].kind;
    const bs_overlaps *siblings = &sheet->overlaps[found->cover->other][kind];
    for (int i = 0; i < siblings->count; i++) {
        const bs_overlap *sibling = &siblings->list[i];
        bs_mask places = sheet->places[sibling->other][found->digit];
        bs_mask outside = places & ~sibling->there;
        if (!(sibling->here & found->cover->there) && outside != places && bs_exactly(outside, 1)) {
            begin(scan, rung, found);
            bs_scan_mark_house(scan, BS_ROLE_PIVOT, sibling->other);
            bs_scan_mark_slots(scan, BS_ROLE_OFF, sibling->other, places & ~outside,
                               bs_bit(found->digit));
            bs_scan_place(scan, bs_sheet_cell(sheet, sibling->other, bs_lowest(outside)),
                          found->digit);
            return true;
        }
    }
    return false;
}

// The digits whose places in the house all lie in `slots`.
static inline bs_mask confined(const bs_sheet *sheet, int house, bs_mask slots) {
    bs_mask elsewhere = sheet->scarce[house];
    const uint16_t *cells = sheet->position.shape->houses[house].cells;
    BS_EACH_BIT(slot, sheet->empty[house] & ~slots) {
        elsewhere |= sheet->position.candidates[cells[slot]];
    }
    return sheet->missing[house] & ~elsewhere;
}

BS_INLINE bool scan_base(bs_scan *scan, const bs_rung *rung, int base, int kind, bool direct) {
    const bs_sheet *sheet = scan->sheet;
    const bs_overlaps *covers = &sheet->overlaps[base][kind];
    for (int i = 0; i < covers->count; i++) {
        const bs_overlap *cover = &covers->list[i];
        if (!bs_more_than(sheet->empty[base] & cover->here, 1)) {
            continue;
        }
        BS_EACH_BIT(digit, confined(sheet, base, cover->here)) {
            lock found = {base, cover, digit};
            if ((sheet->places[cover->other][digit] & ~cover->there) &&
                (direct ? place_beside_cover : remove_from_cover)(scan, rung, &found)) {
                return true;
            }
        }
    }
    return false;
}

BS_INLINE bool find(bs_scan *scan, const bs_rung *rung, bool direct) {
    static const struct {
        bs_house_kind base;
        bs_house_kind cover;
    } order[] = {{BS_BOX, BS_COLUMN}, {BS_BOX, BS_ROW}, {BS_COLUMN, BS_BOX}, {BS_ROW, BS_BOX}};
    for (int i = 0; i < BS_COUNT(order); i++) {
        const int *bases = &scan->sheet->first_house[order[i].base];
        for (int base = bases[0]; base < bases[1]; base++) {
            if (scan_base(scan, rung, base, order[i].cover, direct)) {
                return true;
            }
        }
    }
    return false;
}

bool bs_find_direct_locked(bs_scan *scan, const bs_rung *rung) {
    return find(scan, rung, true);
}

bool bs_find_locked(bs_scan *scan, const bs_rung *rung) {
    return find(scan, rung, false);
}
