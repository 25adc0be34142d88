#include "board/blueprint.h"

#include "base/util.h"

bs_blueprint bs_blueprint_of(bs_size size) {
    if (size.rules == BS_TWIN) {
        return (bs_blueprint){
            .size = size,
            .grid_count = 2,
            // TRANSLATORS: a grid's name stands only in "row {number} of {grid}" and the like.
            .grids = {{0, 0, NC_("grid", "the upper grid")},
                      {6, 6, NC_("grid", "the lower grid")}}};
    }
    if (size.rules == BS_SAMURAI) {
        return (bs_blueprint){.size = size,
                              .grid_count = 5,
                              .grids = {{0, 0, NC_("grid", "the top-left grid")},
                                        {0, 12, NC_("grid", "the top-right grid")},
                                        {6, 6, NC_("grid", "the centre grid")},
                                        {12, 0, NC_("grid", "the bottom-left grid")},
                                        {12, 12, NC_("grid", "the bottom-right grid")}}};
    }
    return (bs_blueprint){.size = size, .grid_count = 1};
}

int bs_size_rule_houses(bs_size size, bs_extra_house houses[BS_MAX_RULE_HOUSES]) {
    int side = bs_size_side(size);
    if (bs_size_has(size, BS_X)) {
        houses[0] = (bs_extra_house){.name = NC_("house", "the falling diagonal")};
        houses[1] = (bs_extra_house){.name = NC_("house", "the rising diagonal")};
        for (int row = 0; row < side; row++) {
            houses[0].cells[row] = (uint16_t)(row * side + row);
            houses[1].cells[row] = (uint16_t)(row * side + side - 1 - row);
        }
        return 2;
    }
    int count = bs_size_has(size, BS_WINDOKU) ? 4 : 0;
    for (int window = 0; window < count; window++) {
        houses[window] = (bs_extra_house){.name = NC_("house", "window {number}")};
        int corner = (1 + window / 2 * 4) * side + 1 + window % 2 * 4;
        for (int i = 0; i < side; i++) {
            houses[window].cells[i] = (uint16_t)(corner + i / 3 * side + i % 3);
        }
    }
    return count;
}

// Three rows hold two windows, so the nine cells that are left over make a house. So do those of
// three columns, and the nine that lie in none of these.
int bs_size_hidden_houses(bs_size size, bs_extra_house houses[BS_MAX_HIDDEN_HOUSES]) {
    enum { BETWEEN = 2 };
    static const int lines[3][3] = {{1, 2, 3}, {5, 6, 7}, [BETWEEN] = {0, 4, 8}};
    int count = 0;
    for (int pair = 0; bs_size_has(size, BS_WINDOKU) && pair < 9; pair++) {
        if (pair / 3 == BETWEEN || pair % 3 == BETWEEN) {
            bs_extra_house *house = &houses[count++];
            house->name = "a hidden window";
            for (int i = 0; i < 9; i++) {
                house->cells[i] = (uint16_t)(lines[pair / 3][i / 3] * 9 + lines[pair % 3][i % 3]);
            }
        }
    }
    return count;
}

int bs_blueprint_frame(const bs_blueprint *blueprint) {
    int last_corner = 0;
    for (int i = 0; i < blueprint->grid_count; i++) {
        last_corner =
            BS_MAX(last_corner, BS_MAX(blueprint->grids[i].top, blueprint->grids[i].left));
    }
    return last_corner + bs_size_side(blueprint->size);
}

int bs_size_frame(bs_size size) {
    bs_blueprint blueprint = bs_blueprint_of(size);
    return bs_blueprint_frame(&blueprint);
}

int bs_blueprint_grids_at(const bs_blueprint *blueprint, int row, int column) {
    int side = bs_size_side(blueprint->size);
    int count = 0;
    for (int i = 0; i < blueprint->grid_count; i++) {
        const bs_grid_place *grid = &blueprint->grids[i];
        count += row >= grid->top && row < grid->top + side && column >= grid->left &&
                 column < grid->left + side;
    }
    return count;
}
