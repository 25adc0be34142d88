#include "web/views/board.h"

#include <stdio.h>
#include <string.h>

#include "base/buffer.h"
#include "base/random.h"
#include "web/views/labels.h"

static json_t *cell_view(const bs_shape *shape, int cell, const char *givens, const char *values) {
    if (cell == BS_NO_CELL) {
        return json_pack("{sn}", "name");
    }
    char houses[4 * BS_MAX_CELL_HOUSES + 1];
    int length = 0;
    for (int i = 0; i < shape->cells[cell].house_count; i++) {
        length += sprintf(houses + length, " %hhu", shape->cells[cell].houses[i]);
    }
    bool filled = values && values[cell] != '.';
    const char *role = givens && givens[cell] != '.' ? "given" : filled ? "entered" : "";
    bool shared = shape->cells[cell].house_count > 3; // it has a row and a column in each twin
    return json_pack("{ss, ss, ss#, ss, sb}", "name", bs_cell_name(shape, cell).text, "houses",
                     houses + 1, "symbol", filled ? &values[cell] : "", (int)filled, "role", role,
                     "shared", shared);
}

// SVG paths in units of one cell. They go box by box, which draws the twin's outline too.
static json_t *lines_view(const bs_shape *shape, bool between_cells) {
    int rows = shape->size.box_rows;
    int columns = shape->size.box_columns;
    bs_buffer path = {0};
    for (int box = 0; box < shape->box_count; box++) {
        const bs_cell *corner = &shape->cells[shape->houses[box].cells[0]];
        if (!between_cells) {
            bs_buffer_printf(&path, "M%d %dh%dv%dh-%dz", corner->column, corner->row, columns, rows,
                             columns);
            continue;
        }
        for (int i = 1; i < rows; i++) {
            bs_buffer_printf(&path, "M%d %dh%d", corner->column, corner->row + i, columns);
        }
        for (int i = 1; i < columns; i++) {
            bs_buffer_printf(&path, "M%d %dv%d", corner->column + i, corner->row, rows);
        }
    }
    json_t *view = path.failed ? NULL : json_string(bs_buffer_text(&path));
    bs_buffer_free(&path);
    return view;
}

json_t *board_view(const bs_shape *shape, const char *givens, const char *values) {
    json_t *rows = json_array();
    json_t *numbers = json_array();
    int failed = 0;
    for (int row = 0; row < shape->frame; row++) {
        json_t *cells = json_array();
        for (int column = 0; column < shape->frame; column++) {
            int cell = shape->cell_at[row][column];
            failed |= json_array_append_new(cells, cell_view(shape, cell, givens, values));
        }
        failed |= json_array_append_new(rows, cells);
        failed |= json_array_append_new(numbers, json_integer(row + 1));
    }
    if (failed) {
        json_decref(rows);
        json_decref(numbers);
        return NULL;
    }
    const char *scale = shape->frame <= 6    ? "small"
                        : shape->frame <= 12 ? "medium"
                        : shape->frame <= 16 ? "large"
                                             : "large huge";
    return json_pack("{ss, so, ss, si, si, so, so, so, so}", "size", shape->name.text, "label",
                     json_sprintf("%s Sudoku", size_label(shape->size).text), "scale", scale,
                     "side", shape->side, "frame", shape->frame, "rows", rows, "numbers", numbers,
                     "cell_lines", lines_view(shape, true), "box_lines", lines_view(shape, false));
}

json_t *pattern_view(const bs_shape *shape, bs_symmetry symmetry) {
    bs_orbit orbits[BS_MAX_CELLS];
    uint16_t order[BS_MAX_CELLS] = {0};
    int count =
        bs_symmetry_orbits(shape, symmetry == BS_SYMMETRY_ANY ? BS_ROTATE180 : symmetry, orbits);
    bs_random random = bs_random_stream(4, (uint64_t)symmetry);
    bs_random_order(&random, order, count);
    char givens[BS_MAX_CELLS];
    memset(givens, '.', sizeof givens);
    for (int i = 0; i < count * 2 / 5; i++) {
        for (int k = 0; k < orbits[order[i]].cell_count; k++) {
            givens[orbits[order[i]].cells[k]] = '1';
        }
    }
    return board_view(shape, givens, NULL);
}
