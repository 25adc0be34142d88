// What a step's argument looks at, read from its marks.
#include "logic/step.h"

static void add_house(const bs_shape *shape, int house, bs_mask values, bs_mask *premises) {
    for (int slot = 0; slot < shape->side; slot++) {
        premises[shape->houses[house].cells[slot]] |= values;
    }
}

static void add_houses(const bs_shape *shape, const bs_step *step, bs_role role, bs_mask values,
                       bs_mask *premises) {
    for (const bs_mark *mark = step->marks; mark < step->marks + step->mark_count; mark++) {
        if (mark->cell == BS_NO_CELL && mark->role == role) {
            add_house(shape, mark->house, values, premises);
        }
    }
}

static void add_cells(const bs_step *step, bs_mask values, bs_mask *premises) {
    for (const bs_mark *mark = step->marks; mark < step->marks + step->mark_count; mark++) {
        if (mark->cell != BS_NO_CELL) {
            premises[mark->cell] |= values;
        }
    }
}

bool bs_step_is_locked_set(const bs_step *step) {
    bs_finder *find = step->kind == BS_DEDUCE ? bs_techniques[step->technique].find : NULL;
    return !step->place.value &&
           (find == bs_find_naked_subset || find == bs_find_hidden_subset || find == bs_find_fish);
}

// A naked subset needs other symbols gone from its cells. The others need their symbols gone from
// the rest of their houses.
static void add_locked_set(const bs_shape *shape, const bs_step *step, bs_mask *premises) {
    if (bs_techniques[step->technique].rests_on == BS_ON_CELLS) {
        add_cells(step, bs_mask_all(shape->side) & ~step->values, premises);
        return;
    }
    bs_mask bases[BS_MAX_CELLS] = {0};
    bs_mask inside[BS_MAX_CELLS] = {0};
    add_houses(shape, step, BS_ROLE_PATTERN, step->values, bases);
    add_houses(shape, step, BS_ROLE_COVER, step->values, inside);
    add_cells(step, step->values, inside);
    for (int cell = 0; cell < shape->cell_count; cell++) {
        premises[cell] |= bases[cell] & ~inside[cell];
    }
}

// Whether an "on" is only supposed, in a step that does not go through its cell's candidates.
static bool is_bare_assumption(const bs_step *step, const bs_mark *mark) {
    return bs_techniques[step->technique].find == bs_find_forcing_chains &&
           step->form != BS_EVERY_CANDIDATE && mark > step->marks && mark[-1].role == BS_ROLE_PIVOT;
}

// Only strong links need candidates to be gone. The assumptions of a step that follows every
// candidate of a cell, or every place of a symbol, are such a link too.
static void add_strong_links(const bs_shape *shape, const bs_step *step, bs_mask *premises) {
    for (const bs_mark *mark = step->marks; mark < step->marks + step->mark_count; mark++) {
        if (mark->role == BS_ROLE_ON && mark->house != BS_NO_HOUSE) {
            add_house(shape, mark->house, mark->values, premises);
        } else if (mark->role == BS_ROLE_ON && !is_bare_assumption(step, mark)) {
            premises[mark->cell] = bs_mask_all(shape->side);
        }
    }
    if (bs_techniques[step->technique].find == bs_find_forcing_chains) {
        add_houses(shape, step, BS_ROLE_PATTERN, bs_step_marked(step, BS_ROLE_PIVOT), premises);
    }
}

// Each line of a trial looks at a sum, or else at a digit in a house, or else at its cell.
static void add_trial(const bs_shape *shape, const bs_step *step, bs_mask *premises) {
    for (const bs_mark *mark = step->marks + 2; mark < step->marks + step->mark_count; mark++) {
        if (mark->sum) {
            const bs_equation *sum = &step->sums[mark->sum - 1];
            for (bs_cell_walk at = bs_cells_of(sum->plus | sum->minus); bs_next_cell(&at);) {
                premises[at.cell] = bs_mask_all(shape->side);
            }
        } else if (mark->house != BS_NO_HOUSE) {
            add_house(shape, mark->house, mark->values, premises);
        } else {
            premises[mark->cell] = bs_mask_all(shape->side);
        }
    }
}

static void add_board(const bs_shape *shape, bs_mask *premises) {
    for (int cell = 0; cell < shape->cell_count; cell++) {
        premises[cell] = bs_mask_all(shape->side);
    }
}

void bs_step_premises(const bs_shape *shape, const bs_step *step, bs_mask *premises) {
    if (step->kind != BS_DEDUCE || step->mark_count == BS_MAX_MARKS) {
        add_board(shape, premises);
        return;
    }
    if (bs_step_is_locked_set(step)) {
        add_locked_set(shape, step, premises);
        return;
    }
    bs_mask values = step->values | (step->place.value ? bs_mask_of(step->place.value) : 0);
    switch (bs_techniques[step->technique].rests_on) {
    case BS_ON_PLACEMENTS:
        break;
    case BS_ON_HOUSES:
        add_houses(shape, step, BS_ROLE_PATTERN, values, premises);
        add_houses(shape, step, BS_ROLE_PIVOT, values, premises);
        break;
    case BS_ON_CELLS:
        add_cells(step, bs_mask_all(shape->side), premises);
        break;
    case BS_ON_CELLS_AND_COVERS:
        add_cells(step, bs_mask_all(shape->side), premises);
        add_houses(shape, step, BS_ROLE_COVER, values | bs_step_marked(step, BS_ROLE_COVER),
                   premises);
        break;
    case BS_ON_LINKS:
        add_strong_links(shape, step, premises);
        break;
    case BS_ON_LINKS_AND_SUMS:
        add_trial(shape, step, premises);
        break;
    case BS_ON_BOARD:
        add_board(shape, premises);
        break;
    }
}
