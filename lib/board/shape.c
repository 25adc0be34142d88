#include "board/shape.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A board is one square grid, or two that overlap along the diagonal of the frame.
static int grid_count(const bs_shape *shape) {
    return shape->size.twin ? 2 : 1;
}

static int grid_origin(const bs_shape *shape, int grid) {
    return grid * (shape->frame - shape->side);
}

static bool is_on_board(const bs_shape *shape, int row, int column) {
    int last_origin = grid_origin(shape, 1);
    return (row < shape->side && column < shape->side) ||
           (row >= last_origin && column >= last_origin);
}

static void add_cells(bs_shape *shape) {
    memset(shape->cell_at, BS_NO_CELL, sizeof shape->cell_at);
    for (int row = 0; row < shape->frame; row++) {
        for (int column = 0; column < shape->frame; column++) {
            if (is_on_board(shape, row, column)) {
                shape->cells[shape->cell_count] = (bs_cell){.row = row, .column = column};
                shape->cell_at[row][column] = (int16_t)shape->cell_count++;
            }
        }
    }
}

// Every house is a rectangle of `side` cells.
static void add_house(bs_shape *shape, bs_house_kind kind, int top, int left, int width) {
    bs_house *house = &shape->houses[shape->house_count];
    house->kind = kind;
    for (int i = 0; i < shape->side; i++) {
        house->cells[i] = (uint16_t)shape->cell_at[top + i / width][left + i % width];
        bs_cell *cell = &shape->cells[house->cells[i]];
        cell->houses[cell->house_count++] = (uint8_t)shape->house_count;
    }
    shape->house_count++;
}

static void add_houses(bs_shape *shape) {
    for (int top = 0; top < shape->frame; top += shape->size.box_rows) {
        for (int left = 0; left < shape->frame; left += shape->size.box_columns) {
            if (is_on_board(shape, top, left)) {
                add_house(shape, BS_BOX, top, left, shape->size.box_columns);
            }
        }
    }
    shape->box_count = shape->house_count;
    int line_count = grid_count(shape) * shape->side;
    for (int line = 0; line < line_count; line++) {
        int origin = grid_origin(shape, line / shape->side);
        add_house(shape, BS_ROW, origin + line % shape->side, origin, shape->side);
    }
    for (int line = 0; line < line_count; line++) {
        int origin = grid_origin(shape, line / shape->side);
        add_house(shape, BS_COLUMN, origin, origin + line % shape->side, 1);
    }
}

static void add_peers(bs_shape *shape, int index) {
    bs_cell *cell = &shape->cells[index];
    bool listed[BS_MAX_CELLS] = {false};
    listed[index] = true;
    for (int h = 0; h < cell->house_count; h++) {
        for (int i = 0; i < shape->side; i++) {
            uint16_t peer = shape->houses[cell->houses[h]].cells[i];
            if (!listed[peer]) {
                listed[peer] = true;
                shape->peers[index][cell->peer_count++] = peer;
            }
        }
    }
}

static bool is_in_house(const bs_shape *shape, int cell, int house) {
    return memchr(shape->cells[cell].houses, house, shape->cells[cell].house_count) != NULL;
}

static void add_crossing(bs_shape *shape, int box, int line) {
    bs_crossing crossing = {.box = box, .line = line};
    int line_rest_count = 0;
    for (int i = 0; i < shape->side; i++) {
        uint16_t cell = shape->houses[line].cells[i];
        if (is_in_house(shape, cell, box)) {
            crossing.cells[crossing.cell_count++] = cell;
        } else if (line_rest_count < shape->side - 2) {
            crossing.line_rest[line_rest_count++] = cell;
        } else {
            return; // a line that meets a box has at least two cells in it
        }
    }
    for (int i = 0, box_rest_count = 0; i < shape->side; i++) {
        uint16_t cell = shape->houses[box].cells[i];
        if (!is_in_house(shape, cell, line)) {
            crossing.box_rest[box_rest_count++] = cell;
        }
    }
    shape->crossings[shape->crossing_count++] = crossing;
}

bs_shape *bs_shape_new(bs_size size) {
    size_t peer_bytes = (size_t)bs_size_cell_count(size) * sizeof(uint16_t[BS_MAX_PEERS]);
    bs_shape *shape = calloc(1, sizeof *shape + peer_bytes);
    if (!shape) {
        return NULL;
    }
    shape->size = size;
    shape->name = bs_size_name(size);
    shape->side = bs_size_side(size);
    shape->frame = size.twin ? 2 * shape->side - size.box_rows : shape->side;
    add_cells(shape);
    add_houses(shape);
    for (int cell = 0; cell < shape->cell_count; cell++) {
        add_peers(shape, cell);
    }
    for (int box = 0; box < shape->box_count; box++) {
        for (int line = shape->box_count; line < shape->house_count; line++) {
            add_crossing(shape, box, line);
        }
    }
    return shape;
}

void bs_shape_free(bs_shape *shape) {
    free(shape);
}

bool bs_cells_see(const bs_shape *shape, int a, int b) {
    const bs_cell *first = &shape->cells[a];
    for (int h = 0; a != b && h < first->house_count; h++) {
        if (is_in_house(shape, b, first->houses[h])) {
            return true;
        }
    }
    return false;
}

bs_name bs_cell_name(const bs_shape *shape, int cell) {
    bs_name name;
    snprintf(name.text, sizeof name.text, "r%dc%d", shape->cells[cell].row + 1,
             shape->cells[cell].column + 1);
    return name;
}

bs_name bs_house_name(const bs_shape *shape, int house) {
    const bs_cell *first = &shape->cells[shape->houses[house].cells[0]];
    bool upper = first->row == 0 || first->column == 0;
    const char *grid = !shape->size.twin ? "" : upper ? " of the upper grid" : " of the lower grid";
    bs_name name;
    if (shape->houses[house].kind == BS_BOX) {
        snprintf(name.text, sizeof name.text, "box %d", house + 1);
    } else if (shape->houses[house].kind == BS_ROW) {
        snprintf(name.text, sizeof name.text, "row %d%s", first->row + 1, grid);
    } else {
        snprintf(name.text, sizeof name.text, "column %d%s", first->column + 1, grid);
    }
    return name;
}

const bs_shape *bs_shape_cache_get(bs_shape_cache *cache, bs_size size) {
    _Atomic(bs_shape *) *slot = &cache->shapes[size.twin][size.box_rows][size.box_columns];
    bs_shape *cached = atomic_load(slot);
    if (cached) {
        return cached;
    }
    bs_shape *made = bs_shape_new(size);
    if (atomic_compare_exchange_strong(slot, &cached, made)) {
        return made;
    }
    bs_shape_free(made); // another thread was first
    return cached;
}

void bs_shape_cache_clear(bs_shape_cache *cache) {
    for (int twin = 0; twin < 2; twin++) {
        for (int rows = 0; rows <= BS_MAX_BOX_SIDE; rows++) {
            for (int columns = 0; columns <= BS_MAX_BOX_SIDE; columns++) {
                bs_shape_free(atomic_exchange(&cache->shapes[twin][rows][columns], NULL));
            }
        }
    }
}
