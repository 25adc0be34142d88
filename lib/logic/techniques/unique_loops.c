// Unique rectangles and loops: cells that could swap two digits, and so give a second solution,
// unless one of the roofs (the loop's cells with extra candidates) takes an extra.
#include "logic/scan.h"

#include <limits.h>

enum { MAX_LOOP = BS_MAX_HOUSES, LARGEST_SUBSET = 4, FORMS = 8 };

typedef struct {
    bs_scan *scan;
    bs_mask pair;
    int first_floor; // the first floor (a cell holding just the pair) that the path may use
    int length;
    uint16_t cells[MAX_LOOP];
    int roof_count;
    uint16_t roofs[MAX_LOOP];
    // Bit 0: the house holds a cell at an even place on the path. Bit 1: at an odd place.
    uint8_t parities[BS_MAX_HOUSES];
    int half_filled; // houses with one cell of the path
    int best_rank;
    bs_step *best;
} loop;

static int base_rating(int length) {
    return length >= 10 ? 50 : 45 + (length - 3) / 2;
}

// Lower is better. The two subset forms are one type, so neither beats the other.
static int rank_of(int rating, int form) {
    return rating * FORMS + (form == BS_EXTRAS_IN_HIDDEN_SUBSET ? BS_EXTRAS_IN_NAKED_SUBSET : form);
}

// Starts a step, unless it could not beat the best so far.
static bool begin(loop *path, int form, int surcharge) {
    int rating = base_rating(path->length) + surcharge;
    if (rank_of(rating, form) >= path->best_rank) {
        return false;
    }
    bs_scan_begin(path->scan, path->length == 4 ? BS_UNIQUE_RECTANGLE : BS_UNIQUE_LOOP, path->pair);
    path->scan->step->rating = rating;
    path->scan->step->form = form;
    return true;
}

static void keep(loop *path) {
    bs_scan *scan = path->scan;
    for (int i = 0; i < path->length; i++) {
        bs_scan_mark_cell(scan, BS_ROLE_PATTERN, path->cells[i], path->pair);
    }
    for (int i = 0; i < path->roof_count; i++) {
        bs_scan_mark_cell(scan, BS_ROLE_PIVOT, path->roofs[i], ~path->pair);
    }
    if (bs_scan_report(scan)) {
        path->best_rank = rank_of(scan->step->rating, scan->step->form);
        *path->best = *scan->step;
    }
}

// A house that holds both roofs.
typedef struct {
    int house;
    bs_mask slots;
} shared_house;

// One roof takes an extra, so the two act as one cell that holds the extras.
static void try_naked_subset(loop *path, shared_house roofs, bs_mask extras, int size) {
    bs_scan *scan = path->scan;
    const bs_mask *all = scan->grid->position.candidates;
    bs_mask candidates[BS_MAX_SIDE];
    bs_subset subsets[BS_MAX_SUBSETS];
    bs_pencil_gather(scan->grid, roofs.house, candidates);
    bs_mask others = scan->grid->empty[roofs.house] & ~roofs.slots;
    bs_subset_query query = {candidates, bs_sets_up_to(candidates, others, size), size - 1, extras,
                             size};
    int count = bs_scan_subsets(scan, &query, subsets);
    for (int c = 0; c < count; c++) {
        bs_mask present = all[path->roofs[0]] & all[path->roofs[1]] & extras;
        BS_EACH_BIT(slot, subsets[c].chosen) {
            present |= candidates[slot];
        }
        if (present == subsets[c].covered && begin(path, BS_EXTRAS_IN_NAKED_SUBSET, size - 1) &&
            bs_scan_remove_slots(scan, roofs.house, others & ~subsets[c].chosen, present)) {
            bs_scan_mark_in_house(scan, BS_ROLE_COVER, roofs.house, subsets[c].chosen, present);
            keep(path);
        }
    }
}

// At most one roof takes a digit of the pair, so the two act as one place for them.
static void try_hidden_subset(loop *path, shared_house roofs, bs_mask extras, int size) {
    bs_scan *scan = path->scan;
    const bs_mask *places = scan->grid->places[roofs.house];
    bs_subset subsets[BS_MAX_SUBSETS];
    bs_mask seed = 0;
    BS_EACH_BIT(digit, path->pair) {
        seed |= places[digit];
    }
    bs_mask usable = scan->grid->missing[roofs.house] & ~path->pair & ~extras;
    bs_subset_query query = {places, usable, size - 2, seed, size + 1};
    int count = bs_scan_subsets(scan, &query, subsets);
    for (int c = 0; c < count; c++) {
        bs_mask digits = subsets[c].chosen | path->pair;
        bs_mask slots = subsets[c].covered & ~roofs.slots;
        if (begin(path, BS_EXTRAS_IN_HIDDEN_SUBSET, size - 2) &&
            bs_scan_remove_slots(scan, roofs.house, slots, ~digits)) {
            bs_scan_mark_in_house(scan, BS_ROLE_COVER, roofs.house, slots, digits);
            keep(path);
        }
    }
}

static void try_locked_digit(loop *path, shared_house roofs, int digit) {
    bs_scan *scan = path->scan;
    if (scan->grid->places[roofs.house][digit] == roofs.slots &&
        begin(path, BS_LOCKED_IN_ROOFS, 0)) {
        bs_scan_remove_slots(scan, roofs.house, roofs.slots, path->pair & ~bs_bit(digit));
        bs_scan_mark_in_house(scan, BS_ROLE_COVER, roofs.house, roofs.slots, bs_bit(digit));
        keep(path);
    }
}

static void try_two_roofs(loop *path, bs_mask extras) {
    const bs_pencil_grid *grid = path->scan->grid;
    const bs_membership *member = &grid->memberships[path->roofs[0]];
    shared_house shared[BS_MAX_CELL_HOUSES];
    int count = 0;
    for (int h = 0; h < member->house_count; h++) {
        bs_mask other = bs_pencil_slot_bit(grid, member->houses[h], path->roofs[1]);
        if (other) {
            shared[count++] = (shared_house){member->houses[h], member->slot_bits[h] | other};
        }
    }
    int extra_count = bs_mask_count(extras);
    for (int size = extra_count; extra_count > 1 && size <= LARGEST_SUBSET; size++) {
        for (int i = 0; i < count; i++) {
            if (bs_more_than(grid->empty[shared[i].house], 2 * size - 1)) {
                try_naked_subset(path, shared[i], extras, size);
            }
            if (bs_more_than(grid->empty[shared[i].house], 2 * size)) {
                try_hidden_subset(path, shared[i], extras, size);
            }
        }
    }
    BS_EACH_BIT(digit, path->pair) {
        for (int i = 0; i < count; i++) {
            try_locked_digit(path, shared[i], digit);
        }
    }
}

static void try_closed_loop(loop *path) {
    bs_scan *scan = path->scan;
    bs_mask extras = 0;
    for (int i = 0; i < path->roof_count; i++) {
        extras |= scan->grid->position.candidates[path->roofs[i]] & ~path->pair;
    }
    if (path->roof_count == 1) {
        if (begin(path, BS_ONE_ROOF, 0)) {
            bs_step_remove(scan->step, path->roofs[0], path->pair);
            keep(path);
        }
        return;
    }
    if (bs_exactly(extras, 1) && begin(path, BS_SHARED_EXTRA, 0) &&
        bs_scan_remove_seen_by_all(scan, path->roofs, path->roof_count, extras)) {
        keep(path);
    }
    if (path->roof_count == 2) {
        try_two_roofs(path, extras);
    }
}

static bs_mask pair_places(const loop *path, int house) {
    const bs_mask *places = path->scan->grid->places[house];
    return places[bs_lowest(path->pair)] & places[bs_highest(path->pair)];
}

// Whether each house of the cell can still get one odd and one even cell of the path.
static bool fits(const loop *path, int cell) {
    const bs_leads *leads = path->scan->leads;
    if (leads &&
        !bs_cell_set_has(leads->loop_cells[bs_lowest(path->pair)][bs_highest(path->pair)], cell)) {
        return false;
    }
    const bs_membership *member = &path->scan->grid->memberships[cell];
    bool possible = true;
    for (int h = 0; h < member->house_count; h++) {
        possible &= !(path->parities[member->houses[h]] >> path->length % 2 & 1) &
                    bs_more_than(pair_places(path, member->houses[h]), 1);
    }
    return possible;
}

// Adds the cell to the count of its houses, or takes it out again.
static void toggle(loop *path, int cell, int place) {
    const bs_membership *member = &path->scan->grid->memberships[cell];
    for (int h = 0; h < member->house_count; h++) {
        int parities = path->parities[member->houses[h]] ^= 1 << place % 2;
        path->half_filled += parities == 1 || parities == 2 ? 1 : -1;
    }
}

static bool on_path(const loop *path, int cell) {
    bool found = false;
    for (int i = 0; i < path->length; i++) {
        found |= path->cells[i] == cell;
    }
    return found;
}

static void visit(loop *path, int cell, int arrived_by, bs_mask extras);

// `extras` gathers those of every cell tried, not only of those kept. That loses a few loops with
// three roofs, and the scale is defined with that loss.
static void leave_through(loop *path, int house, bs_mask *extras) {
    const bs_pencil_grid *grid = path->scan->grid;
    BS_EACH_BIT(slot, pair_places(path, house)) {
        int next = bs_pencil_cell(grid, house, slot);
        if (next == path->cells[0] && path->length >= 4 && path->half_filled == 0) {
            try_closed_loop(path);
        } else if (!on_path(path, next)) {
            bs_mask own = grid->position.candidates[next] & ~path->pair;
            *extras |= own;
            bool allowed =
                own ? path->roof_count < 2 || bs_exactly(*extras, 1) : next >= path->first_floor;
            if (allowed && fits(path, next)) {
                visit(path, next, grid->position.shape->houses[house].kind, *extras);
            }
        }
    }
}

static void visit(loop *path, int cell, int arrived_by, bs_mask extras) {
    const bs_pencil_grid *grid = path->scan->grid;
    int least_rating = base_rating(BS_MAX(path->length + 1, 4));
    if (rank_of(least_rating, BS_ONE_ROOF) >= path->best_rank || !bs_scan_spend(path->scan, 8)) {
        return;
    }
    bool roof = grid->position.candidates[cell] != path->pair;
    path->roofs[path->roof_count] = cell;
    path->roof_count += roof;
    toggle(path, cell, path->length);
    path->cells[path->length++] = cell;
    for (int h = 0; h < grid->memberships[cell].house_count; h++) {
        int house = grid->memberships[cell].houses[h];
        if ((int)grid->position.shape->houses[house].kind != arrived_by) {
            leave_through(path, house, &extras);
        }
    }
    toggle(path, cell, --path->length);
    path->roof_count -= roof;
}

// Beside its first cell, a loop has another floor, or else three roofs with one
// extra. Without such roofs, a loop through an earlier first cell was found from there.
static bool prepare_start(loop *path, int cell, const uint16_t *small, int small_count) {
    bool later_floor = false;
    bs_mask once = 0;
    bs_mask twice = 0;
    bs_mask thrice = 0;
    for (int i = 0; i < small_count; i++) {
        bs_mask digits = path->scan->grid->position.candidates[small[i]];
        bs_mask extra = (digits & path->pair) == path->pair ? digits & ~path->pair : 0;
        thrice |= twice & extra;
        twice |= once & extra;
        once |= extra;
        later_floor |= (digits == path->pair) & (small[i] > cell);
    }
    path->first_floor = thrice ? 0 : cell;
    return later_floor || thrice;
}

bool bs_find_unique_loop(bs_scan *scan, bs_technique technique) {
    (void)technique;
    const bs_position *position = &scan->grid->position;
    uint16_t small[BS_MAX_CELLS]; // the cells with two or three candidates
    int small_count = 0;
    for (int cell = 0; cell < position->shape->cell_count; cell++) {
        small[small_count] = cell;
        small_count += bs_two_to(position->candidates[cell], 3);
    }
    bs_step best;
    loop path = {.scan = scan, .best_rank = INT_MAX, .best = &best};
    for (int cell = 0; cell < position->shape->cell_count; cell++) {
        path.pair = position->candidates[cell];
        if (bs_exactly(path.pair, 2) && fits(&path, cell) &&
            prepare_start(&path, cell, small, small_count)) {
            visit(&path, cell, BS_HOUSE_KIND_COUNT, 0);
        }
    }
    if (path.best_rank == INT_MAX) {
        return false;
    }
    *scan->step = best;
    return true;
}
