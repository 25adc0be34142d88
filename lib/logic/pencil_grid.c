#include "logic/pencil_grid.h"

#include <string.h>

#include "simd/dispatch.h"

static const bs_house_kind scan_kinds[BS_HOUSE_KIND_COUNT] = {BS_BOX, BS_COLUMN, BS_ROW, BS_EXTRA};

bs_mask bs_pencil_slot_bit(const bs_pencil_grid *grid, int house, int cell) {
    const bs_membership *member = &grid->memberships[cell];
    for (int h = 0; h < member->house_count; h++) {
        if (member->houses[h] == house) {
            return member->slot_bits[h];
        }
    }
    return 0;
}

static void learn_cells(bs_pencil_grid *grid, const bs_shape *shape) {
    for (int cell = 0; cell < shape->cell_count; cell++) {
        grid->memberships[cell].house_count = 0;
        memset(grid->peers[cell], 0, sizeof grid->peers[cell]);
        for (int p = 0; p < shape->cells[cell].peer_count; p++) {
            int peer = shape->peers[cell][p];
            grid->peers[cell][peer / 64] |= UINT64_C(1) << peer % 64;
        }
    }
    for (int house = 0; house < shape->house_count; house++) {
        for (int slot = 0; slot < shape->side; slot++) {
            bs_membership *member = &grid->memberships[shape->houses[house].cells[slot]];
            member->slot_bits[member->house_count] = bs_bit(slot);
            member->houses[member->house_count++] = house;
        }
    }
}

// Lists where `base` meets houses of one kind, from index `first` on. Returns where that ends.
static int list_intersections(bs_pencil_grid *grid, int base, bs_house_kind kind, int first) {
    const bs_shape *shape = grid->position.shape;
    int end = first;
    for (int i = 0; i < shape->crossing_count; i++) {
        const bs_crossing *crossing = &shape->crossings[i];
        int cover = crossing->box == base ? crossing->line : crossing->box;
        if ((crossing->box != base && crossing->line != base) ||
            shape->houses[cover].kind != kind) {
            continue;
        }
        bs_intersection shared = {.base = base, .cover = cover};
        for (int c = 0; c < crossing->cell_count; c++) {
            shared.in_base |= bs_pencil_slot_bit(grid, base, crossing->cells[c]);
            shared.in_cover |= bs_pencil_slot_bit(grid, cover, crossing->cells[c]);
        }
        grid->intersections[end++] = shared;
    }
    grid->by_base[base][kind] = (bs_index_range){first, end};
    return end;
}

static void learn_geometry(bs_pencil_grid *grid, const bs_shape *shape) {
    grid->shape_id = shape->id;
    learn_cells(grid, shape);
    for (int k = 0, houses = 0, listed = 0; k < BS_HOUSE_KIND_COUNT; k++) {
        int first = houses;
        for (int house = 0; house < shape->house_count; house++) {
            if (shape->houses[house].kind == scan_kinds[k]) {
                grid->scan_order[houses++] = house;
            }
        }
        for (int cover = 0; cover < BS_HOUSE_KIND_COUNT; cover++) {
            for (int i = first; i < houses; i++) {
                listed = list_intersections(grid, grid->scan_order[i], scan_kinds[cover], listed);
            }
        }
    }
}

// Four digits of a house's places at once.
typedef bs_mask quad __attribute__((vector_size(4 * sizeof(bs_mask))));

BS_INLINE void index_cell(bs_pencil_grid *grid, int cell, int side, int house_count) {
    const bs_membership *member = &grid->memberships[cell];
    bs_mask digits = grid->position.candidates[cell];
    for (int h = 0; h < house_count; h++) {
        int house = member->houses[h];
        bs_mask slot_bit = member->slot_bits[h];
        grid->empty[house] |= slot_bit;
        grid->scarce[house] &= ~(grid->missing[house] & digits);
        grid->missing[house] |= digits;
        for (int q = 0; 4 * q < side; q++) {
            quad bits = (quad){1, 2, 4, 8} << 4 * q;
            quad places;
            memcpy(&places, &grid->places[house][4 * q], sizeof places);
            places |= (quad)((digits & bits) == bits) & slot_bit;
            memcpy(&grid->places[house][4 * q], &places, sizeof places);
        }
    }
}

BS_INLINE void index_houses(bs_pencil_grid *grid, int side, bool classic) {
    const bs_shape *shape = grid->position.shape;
    for (int house = 0; house < shape->house_count; house++) {
        memset(grid->places[house], 0, (side + 3) / 4 * sizeof(quad));
        grid->empty[house] = grid->missing[house] = 0;
        grid->scarce[house] = ~(bs_mask)0;
    }
    uint16_t empty[BS_MAX_CELLS]; // listed first, since a branch on each cell is hard to predict
    int count = 0;
    for (int cell = 0; cell < shape->cell_count; cell++) {
        empty[count] = cell;
        count += grid->position.values[cell] == 0;
    }
    for (int i = 0; i < count; i++) {
        index_cell(grid, empty[i], side, classic ? 3 : grid->memberships[empty[i]].house_count);
    }
    grid->nearly_full = 0;
    for (int house = 0; house < shape->house_count; house++) {
        grid->nearly_full += bs_exactly(grid->empty[house], 1);
    }
}

void bs_pencil_load(bs_pencil_grid *grid, const bs_position *position) {
    const bs_shape *shape = grid->position.shape = position->shape;
    grid->position.empty_count = position->empty_count;
    memcpy(grid->position.values, position->values, shape->cell_count);
    memcpy(grid->position.candidates, position->candidates, shape->cell_count * sizeof(bs_mask));
    if (grid->shape_id != shape->id) {
        learn_geometry(grid, shape);
    }
    if (bs_is_9x9(shape)) {
        index_houses(grid, 9, true);
    } else {
        index_houses(grid, shape->side, false);
    }
}

void bs_pencil_remove(bs_pencil_grid *grid, int cell, int digit) {
    const bs_membership *member = &grid->memberships[cell];
    grid->position.candidates[cell] &= ~bs_bit(digit);
    for (int h = 0; h < member->house_count; h++) {
        int house = member->houses[h];
        bs_mask left = grid->places[house][digit] &= ~member->slot_bits[h];
        grid->scarce[house] |= (bs_mask)!bs_more_than(left, 1) << digit;
    }
}

static void place(bs_pencil_grid *grid, int cell, int digit) {
    const bs_membership *member = &grid->memberships[cell];
    grid->position.values[cell] = digit + 1;
    grid->position.empty_count--;
    BS_EACH_BIT(other, grid->position.candidates[cell]) {
        bs_pencil_remove(grid, cell, other);
    }
    for (int h = 0; h < member->house_count; h++) {
        int house = member->houses[h];
        bs_mask empty = grid->empty[house] &= ~member->slot_bits[h];
        grid->nearly_full += bs_exactly(empty, 1) - (empty == 0);
        grid->missing[house] &= ~bs_bit(digit);
        BS_EACH_BIT(slot, grid->places[house][digit]) {
            bs_pencil_remove(grid, bs_pencil_cell(grid, house, slot), digit);
        }
    }
    const bs_shape *shape = grid->position.shape;
    if (shape->cage_count > 0 && shape->cells[cell].cage != BS_NO_CAGE) {
        const bs_cage *cage = &shape->cages[shape->cells[cell].cage];
        for (int i = 0; i < cage->cell_count; i++) {
            bs_pencil_remove(grid, cage->cells[i], digit);
        }
    }
}

void bs_pencil_apply(bs_pencil_grid *grid, const bs_step *step) {
    for (int i = 0; i < step->removal_count; i++) {
        bs_pencil_remove(grid, step->removals[i].cell, step->removals[i].value - 1);
    }
    if (step->place.value) {
        place(grid, step->place.cell, step->place.value - 1);
    }
}
