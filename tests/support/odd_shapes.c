#include "support/odd_shapes.h"

#include <string.h>

#include "base/random.h"
#include "support/testing.h"

enum { DIAGONALS = 1, WINDOWS = 2, SAMURAI = 4 };

static const struct design {
    const char *name;
    bs_size size;
    int features;
    int swaps; // of cells between boxes
} designs[ODD_SHAPE_COUNT] = {
    {"4x4 x", {2, 2, BS_CLASSIC}, DIAGONALS, 0},
    {"6x6 x", {2, 3, BS_CLASSIC}, DIAGONALS, 0},
    {"x", {3, 3, BS_CLASSIC}, DIAGONALS, 0},
    {"windoku", {3, 3, BS_CLASSIC}, WINDOWS, 0},
    {"windoku x", {3, 3, BS_CLASSIC}, WINDOWS | DIAGONALS, 0},
    {"6x6 jigsaw", {2, 3, BS_CLASSIC}, 0, 5},
    {"jigsaw", {3, 3, BS_CLASSIC}, 0, 6},
    {"other jigsaw", {3, 3, BS_CLASSIC}, 0, 9},
    {"samurai", {3, 3, BS_CLASSIC}, SAMURAI, 0},
};

static int list_extras(int features, int side, bs_extra_house *extras) {
    static const char *const windows[] = {"window 1", "window 2", "window 3", "window 4"};
    int count = 0;
    for (int rising = 0; features & DIAGONALS && rising < 2; rising++, count++) {
        extras[count].name = rising ? "the rising diagonal" : "the falling diagonal";
        for (int i = 0; i < side; i++) {
            extras[count].cells[i] = i * side + (rising ? side - 1 - i : i);
        }
    }
    for (int window = 0; features & WINDOWS && window < 4; window++, count++) {
        extras[count].name = windows[window];
        for (int i = 0; i < 9; i++) {
            extras[count].cells[i] = (1 + window / 2 * 4 + i / 3) * 9 + 1 + window % 2 * 4 + i % 3;
        }
    }
    return count;
}

// Two cells with the same symbol can change boxes, and the solution stays one.
static void swap_cells(const struct design *design, const char *solution, uint8_t *regions) {
    int side = bs_size_side(design->size);
    int rows = design->size.box_rows;
    for (int cell = 0; cell < side * side; cell++) {
        regions[cell] = cell / side / rows * rows + cell % side / design->size.box_columns;
    }
    bs_random random = {design->swaps};
    for (int swaps = 0; swaps < design->swaps;) {
        uint32_t a = bs_random_below(&random, side * side);
        uint32_t b = bs_random_below(&random, side * side);
        if (a != b && solution[a] == solution[b]) {
            uint8_t region = regions[a];
            regions[a] = regions[b];
            regions[b] = region;
            swaps++;
        }
    }
}

static void build(const struct design *design, struct odd_shape *odd, struct plain_board *plain) {
    bs_blueprint blueprint = bs_blueprint_of(design->size);
    if (design->features & SAMURAI) {
        blueprint = (bs_blueprint){.size = design->size,
                                   .grid_count = 5,
                                   .grids = {{0, 0, "the top-left grid"},
                                             {0, 12, "the top-right grid"},
                                             {6, 6, "the middle grid"},
                                             {12, 0, "the bottom-left grid"},
                                             {12, 12, "the bottom-right grid"}}};
    }
    bs_extra_house extras[6] = {0};
    blueprint.extras = extras;
    blueprint.extra_count = list_extras(design->features, bs_size_side(design->size), extras);
    char empty[BS_MAX_CELLS];
    memset(empty, '.', sizeof empty);
    plain_board_build(plain, &blueprint);
    assert_int_equal(plain_count_solutions(plain, empty, 1, odd->solution), 1);

    uint8_t regions[BS_MAX_CELLS];
    if (design->swaps > 0) {
        swap_cells(design, odd->solution, regions);
        blueprint.regions = regions;
        plain_board_build(plain, &blueprint);
    }
    bs_shape *shape = NULL;
    assert_int_equal(bs_shape_from_blueprint(&blueprint, &shape, &(bs_error){0}), BS_OK);
    odd->name = design->name;
    odd->shape = shape;
    odd->plain = plain;
}

const struct odd_shape *odd_shape(int index) {
    static struct odd_shape odds[ODD_SHAPE_COUNT];
    static struct plain_board plains[ODD_SHAPE_COUNT];
    if (!odds[index].shape) {
        build(&designs[index], &odds[index], &plains[index]);
    }
    return &odds[index];
}

const struct odd_shape *odd_shape_named(const char *name) {
    int index = 0;
    while (strcmp(designs[index].name, name) != 0) {
        assert_true(++index < ODD_SHAPE_COUNT);
    }
    return odd_shape(index);
}

void odd_puzzle(const struct odd_shape *odd, uint64_t seed, char *line) {
    // The plain solver would take minutes over the last clues.
    int cells = odd->shape->cell_count;
    int tries = cells * (odd->shape->grid_count > 1 ? 7 : 8) / 10;
    uint16_t order[BS_MAX_CELLS] = {0};
    bs_random random = bs_random_stream(seed, 0);
    bs_random_order(&random, order, cells);
    memcpy(line, odd->solution, (size_t)cells + 1);
    for (int i = 0; i < tries; i++) {
        line[order[i]] = '.';
        if (plain_count_solutions(odd->plain, line, 2, NULL) != 1) {
            line[order[i]] = odd->solution[order[i]];
        }
    }
}
