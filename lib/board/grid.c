#include "board/grid.h"

#include <string.h>

void bs_grid_to_line(const bs_shape *shape, const uint8_t *grid, char *line) {
    int cell_count = shape->cell_count;
    for (int cell = 0; cell < cell_count; cell++) {
        // bs_symbol without branches, so that the loop vectorises.
        uint8_t value = grid[cell];
        line[cell] = (char)(value + '0' + (value > 9) * ('A' - '9' - 1) - (value == 0) * 2);
    }
    line[cell_count] = '\0';
}

static int value_of_symbol(char symbol) {
    if (symbol >= '1' && symbol <= '9') {
        return symbol - '0';
    }
    if (symbol >= 'A' && symbol <= 'Z') {
        return symbol - 'A' + 10;
    }
    return symbol == '.' ? 0 : -1;
}

bs_status bs_grid_from_line(const bs_shape *shape, const char *line, uint8_t *grid,
                            bs_error *error) {
    size_t length = strlen(line);
    if (length != (size_t)shape->cell_count) {
        return bs_fail(error, BS_INVALID, N_("%zu cells found, %d expected"), length,
                       shape->cell_count);
    }
    for (int cell = 0; cell < shape->cell_count; cell++) {
        int value = value_of_symbol(line[cell]);
        if (value < 0 || value > shape->side) {
            return bs_fail(error, BS_INVALID, N_("%s is neither '.' nor a symbol from 1 to %c"),
                           bs_cell_name(shape, cell).text, bs_symbol(shape->side));
        }
        grid[cell] = (uint8_t)value;
    }
    return BS_OK;
}

int bs_grid_count_filled(const bs_shape *shape, const uint8_t *grid) {
    int count = 0;
    for (int cell = 0; cell < shape->cell_count; cell++) {
        count += grid[cell] != 0;
    }
    return count;
}

void bs_grid_candidates(const bs_shape *shape, const uint8_t *grid, bs_mask *restrict candidates) {
    bs_mask used[BS_MAX_HOUSES];
    for (int house = 0; house < shape->house_count; house++) {
        bs_mask values = 0;
        for (int i = 0; i < shape->side; i++) {
            values |= (bs_mask)((UINT64_C(1) << grid[shape->houses[house].cells[i]]) >> 1);
        }
        used[house] = values;
    }
    for (int cell = 0; cell < shape->cell_count; cell++) {
        bs_mask allowed = bs_mask_all(shape->side) & -(bs_mask)(grid[cell] == 0);
        for (int h = 0; h < shape->cells[cell].house_count; h++) {
            allowed &= ~used[shape->cells[cell].houses[h]];
        }
        candidates[cell] = allowed;
    }
    for (const bs_cage *cage = shape->cages; cage < shape->cages + shape->cage_count; cage++) {
        bs_mask values = 0;
        for (int i = 0; i < cage->cell_count; i++) {
            values |= grid[cage->cells[i]] ? bs_mask_of(grid[cage->cells[i]]) : 0;
        }
        for (int i = 0; i < cage->cell_count; i++) {
            candidates[cage->cells[i]] &= ~values;
        }
    }
}

// Each empty cell will add at least 1.
static bool find_cage_clash(const bs_cage *cage, const uint8_t *grid, bs_clash *clash) {
    int holder[BS_MAX_SIDE + 1];
    memset(holder, BS_NO_CELL, sizeof holder);
    *clash = (bs_clash){BS_IN_CAGE, 0, {BS_NO_CELL, BS_NO_CELL}};
    int total = 0;
    int empty = 0;
    for (int i = 0; i < cage->cell_count; i++) {
        int cell = cage->cells[i];
        int value = grid[cell];
        if (value == 0) {
            empty++;
            continue;
        }
        if (holder[value] != BS_NO_CELL) {
            *clash = (bs_clash){BS_IN_CAGE, value, {holder[value], cell}};
            return true;
        }
        clash->cells[0] = total == 0 ? cell : clash->cells[0];
        clash->cells[1] = holder[value] = cell;
        total += value;
    }
    return empty > 0 ? total + empty > cage->sum : total != cage->sum;
}

int bs_grid_list_clashes(const bs_shape *shape, const uint8_t *grid, bs_clash *clashes, int most) {
    int count = 0;
    for (int turn = 0; turn < shape->house_count; turn++) {
        int house = (shape->box_count + turn) % shape->house_count;
        int holder[BS_MAX_SIDE + 1];
        memset(holder, BS_NO_CELL, sizeof holder);
        for (int i = 0; i < shape->side; i++) {
            int cell = shape->houses[house].cells[i];
            int value = grid[cell];
            if (value != 0 && holder[value] != BS_NO_CELL && count < most) {
                clashes[count++] = (bs_clash){house, value, {holder[value], cell}};
            }
            holder[value] = cell;
        }
    }
    for (int cage = 0; cage < shape->cage_count && count < most; cage++) {
        count += find_cage_clash(&shape->cages[cage], grid, &clashes[count]);
    }
    return count;
}
