#include "search/cover.h"

#include <stdlib.h>

#include "search/singles.h"

static void add_tilings(bs_cover *cover) {
    const bs_shape *shape = cover->shape;
    int line_count = shape->house_count - shape->box_count;
    int box_tiling = line_count;
    int tiled = 0;
    for (int c = 0; c < shape->crossing_count; c++) {
        int line_tiling = shape->crossings[c].line - shape->box_count;
        cover->tilings[line_tiling].crossings[cover->tilings[line_tiling].count++] = (uint16_t)c;
        cover->tilings[box_tiling].crossings[cover->tilings[box_tiling].count++] = (uint16_t)c;
        tiled += shape->crossings[c].cell_count;
        box_tiling = line_count + tiled / shape->side;
    }
    cover->tiling_count = box_tiling;
}

bool bs_cover_init(bs_cover *cover, const bs_shape *shape) {
    *cover = (bs_cover){.shape = shape};
    add_tilings(cover);
    size_t candidates = (size_t)shape->cell_count * shape->side;
    size_t crossings = (size_t)shape->crossing_count * shape->side;
    cover->max_variables = (int)(candidates + crossings);
    cover->max_groups = shape->cell_count + (int)crossings + cover->tiling_count * shape->side;
    cover->starts = malloc((cover->max_groups + 1) * sizeof *cover->starts);
    cover->members = malloc((BS_MAX_CELL_HOUSES * candidates + 3 * crossings) * sizeof(bs_literal));
    cover->seats = malloc(2 * sizeof *cover->seats * cover->max_variables);
    cover->values = malloc(candidates);
    cover->cell_literals = malloc(candidates * sizeof(bs_literal));
    cover->cross_literals = malloc(crossings * sizeof(bs_literal));
    return cover->starts && cover->members && cover->seats && cover->values &&
           cover->cell_literals && cover->cross_literals;
}

void bs_cover_free(bs_cover *cover) {
    free(cover->starts);
    free(cover->members);
    free(cover->seats);
    free(cover->values);
    free(cover->cell_literals);
    free(cover->cross_literals);
}

static bs_literal new_variable(bs_cover *cover) {
    bs_literal literal = 2 * cover->variable_count++;
    cover->seats[literal].count = 0;
    cover->seats[bs_not(literal)].count = 0;
    return literal;
}

static void add_group(bs_cover *cover, const bs_literal *literals, int count) {
    int group = cover->group_count++;
    for (int i = 0; i < count; i++) {
        bs_seats *seats = &cover->seats[literals[i]];
        seats->groups[seats->count] = (uint16_t)group;
        seats->positions[seats->count++] = (uint8_t)i;
        cover->members[cover->starts[group] + i] = literals[i];
    }
    cover->starts[group + 1] = cover->starts[group] + count;
}

static void add_cell(bs_cover *cover, int cell, bs_mask candidates) {
    bs_literal literals[BS_MAX_SIDE];
    int count = 0;
    for (; candidates; candidates &= candidates - 1) {
        int value = bs_mask_first(candidates);
        bs_literal literal = literals[count++] = new_variable(cover);
        cover->values[bs_variable_of(literal)] = (uint8_t)value;
        cover->cell_literals[cell * cover->shape->side + value - 1] = literal;
    }
    cover->open_cells[cover->open_count++] = (uint16_t)cell;
    add_group(cover, literals, count);
}

// A value with one cell in the crossing needs no new variable: that candidate stands for it.
static void add_crossing(bs_cover *cover, int index, const bs_mask *open) {
    const bs_crossing *crossing = &cover->shape->crossings[index];
    int side = cover->shape->side;
    bs_mask values = 0;
    for (int i = 0; i < crossing->cell_count; i++) {
        values |= open[crossing->cells[i]];
    }
    cover->cross_values[index] = values;
    for (; values; values &= values - 1) {
        int bit = bs_mask_first(values) - 1;
        bs_literal literals[BS_MAX_BOX_SIDE + 1] = {0};
        int count = 0;
        for (int i = 0; i < crossing->cell_count; i++) {
            literals[count] = cover->cell_literals[crossing->cells[i] * side + bit];
            count += open[crossing->cells[i]] >> bit & 1;
        }
        bs_literal inside = literals[0];
        if (count > 1) {
            inside = new_variable(cover);
            literals[count] = bs_not(inside);
            add_group(cover, literals, count + 1);
        }
        cover->cross_literals[index * side + bit] = inside;
    }
}

static void add_tiling(bs_cover *cover, const uint16_t *crossings, int crossing_count) {
    bs_mask values = 0;
    for (int i = 0; i < crossing_count; i++) {
        values |= cover->cross_values[crossings[i]];
    }
    for (; values; values &= values - 1) {
        int bit = bs_mask_first(values) - 1;
        bs_literal literals[BS_MAX_BOX_SIDE] = {0};
        int count = 0;
        for (int i = 0; i < crossing_count; i++) {
            literals[count] = cover->cross_literals[crossings[i] * cover->shape->side + bit];
            count += cover->cross_values[crossings[i]] >> bit & 1;
        }
        add_group(cover, literals, count);
    }
}

void bs_cover_build(bs_cover *cover, const bs_mask *candidates) {
    const bs_shape *shape = cover->shape;
    cover->variable_count = cover->group_count = cover->open_count = cover->starts[0] = 0;
    bs_mask open[BS_MAX_CELLS];
    for (int cell = 0; cell < shape->cell_count; cell++) {
        open[cell] = bs_is_settled(candidates[cell]) ? 0 : candidates[cell];
        if (open[cell]) {
            add_cell(cover, cell, open[cell]);
        }
    }
    for (int crossing = 0; crossing < shape->crossing_count; crossing++) {
        add_crossing(cover, crossing, open);
    }
    for (int t = 0; t < cover->tiling_count; t++) {
        add_tiling(cover, cover->tilings[t].crossings, cover->tilings[t].count);
    }
}
