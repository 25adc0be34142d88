// Locked candidates: a digit whose places in one house, the base, all lie in another, the cover.
// From a box it is called pointing, and from any other house claiming.
#include "logic/scan.h"

static void begin(bs_scan *scan, bs_technique technique, const bs_intersection *lock, int digit) {
    bs_scan_begin(scan, technique, bs_bit(digit));
    bs_scan_mark_in_house(scan, BS_ROLE_PATTERN, lock->base, scan->grid->places[lock->base][digit],
                          bs_bit(digit));
    bs_scan_mark_house(scan, BS_ROLE_COVER, lock->cover);
}

static bool remove_from_cover(bs_scan *scan, const bs_intersection *lock, int digit) {
    bs_house_kind kind = scan->grid->position.shape->houses[lock->base].kind;
    begin(scan, kind == BS_BOX ? BS_POINTING : BS_CLAIMING, lock, digit);
    bs_scan_remove_slots(scan, lock->cover, ~lock->in_cover, bs_bit(digit));
    return bs_scan_report(scan);
}

// Looks for a house like the base in which the lock would leave the digit one place.
static bool place_beside_cover(bs_scan *scan, const bs_intersection *lock, int digit) {
    const bs_pencil_grid *grid = scan->grid;
    bs_house_kind kind = grid->position.shape->houses[lock->base].kind;
    bs_index_range siblings = grid->by_base[lock->cover][kind];
    for (int i = siblings.first; i < siblings.end; i++) {
        const bs_intersection *sibling = &grid->intersections[i];
        bs_mask places = grid->places[sibling->cover][digit];
        bs_mask outside = places & ~sibling->in_cover;
        if (!(sibling->in_base & lock->in_cover) && outside != places && bs_exactly(outside, 1)) {
            begin(scan, kind == BS_BOX ? BS_DIRECT_POINTING : BS_DIRECT_CLAIMING, lock, digit);
            bs_scan_mark_house(scan, BS_ROLE_PIVOT, sibling->cover);
            bs_scan_mark_slots(scan, BS_ROLE_OFF, sibling->cover, places & ~outside, bs_bit(digit));
            bs_scan_place(scan, bs_pencil_cell(grid, sibling->cover, bs_lowest(outside)), digit);
            if (bs_scan_report(scan)) {
                return true;
            }
        }
    }
    return false;
}

// The digits whose places in the house all lie in `slots`.
static inline bs_mask confined(const bs_pencil_grid *grid, int house, bs_mask slots) {
    bs_mask elsewhere = grid->scarce[house];
    const uint16_t *cells = grid->position.shape->houses[house].cells;
    BS_EACH_BIT(slot, grid->empty[house] & ~slots) {
        elsewhere |= grid->position.candidates[cells[slot]];
    }
    return grid->missing[house] & ~elsewhere;
}

bool bs_find_locked(bs_scan *scan, bs_technique technique) {
    const bs_pencil_grid *grid = scan->grid;
    const bs_intersection *end = grid->intersections + 2 * grid->position.shape->crossing_count;
    for (const bs_intersection *lock = grid->intersections; lock < end; lock++) {
        if (bs_scan_skips_house(scan, lock->base) ||
            !bs_more_than(grid->empty[lock->base] & lock->in_base, 1)) {
            continue;
        }
        BS_EACH_BIT(digit, confined(grid, lock->base, lock->in_base)) {
            if ((grid->places[lock->cover][digit] & ~lock->in_cover) &&
                (bs_techniques[technique].direct ? place_beside_cover(scan, lock, digit)
                                                 : remove_from_cover(scan, lock, digit))) {
                return true;
            }
        }
    }
    return false;
}
