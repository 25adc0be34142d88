#include "board/shape.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "board/words.h"

static bs_status too_many(const char *what, int limit, bs_error *error) {
    return bs_fail(error, BS_INVALID, "this board has more than %d %s", limit, what);
}

static void add_cells(bs_shape *shape, const bs_blueprint *blueprint) {
    memset(shape->cell_at, BS_NO_CELL, sizeof shape->cell_at);
    for (int row = 0; row < shape->frame; row++) {
        for (int column = 0; column < shape->frame; column++) {
            int grids = bs_blueprint_grids_at(blueprint, row, column);
            if (grids > 0) {
                shape->cells[shape->cell_count] = (bs_cell){
                    .row = row, .column = column, .cage = BS_NO_CAGE, .shaded = grids > 1};
                shape->cell_at[row][column] = (int16_t)shape->cell_count++;
            }
        }
    }
}

static bs_status add_house(bs_shape *shape, const bs_house *house, bs_house_name name,
                           bs_error *error) {
    int index = shape->house_count++;
    if (index == BS_MAX_HOUSES) {
        return too_many("houses", BS_MAX_HOUSES, error);
    }
    shape->houses[index] = *house;
    shape->house_names[index] = name;
    for (int i = 0; i < shape->side; i++) {
        if (house->cells[i] >= shape->cell_count ||
            (i > 0 && house->cells[i] <= house->cells[i - 1])) {
            return bs_fail(error, BS_INVALID, "%s is not %d cells in reading order",
                           bs_house_label(NULL, shape, index).text, shape->side);
        }
        bs_cell *cell = &shape->cells[house->cells[i]];
        if (cell->house_count == BS_MAX_CELL_HOUSES) {
            return too_many("houses on one cell", BS_MAX_CELL_HOUSES, error);
        }
        cell->houses[cell->house_count++] = (uint8_t)index;
        cell->shaded |= house->kind == BS_EXTRA;
        int place = cell->row * BS_MAX_SIDE + cell->column;
        shape->id = bs_random_stream(shape->id, place * BS_HOUSE_KIND_COUNT + house->kind).state;
    }
    return BS_OK;
}

// Equal for the cells of one box.
static int box_key(const bs_shape *shape, const bs_blueprint *blueprint, int cell) {
    const bs_cell *place = &shape->cells[cell];
    return blueprint->regions ? blueprint->regions[cell]
                              : place->row / shape->size.box_rows * BS_MAX_SIDE +
                                    place->column / shape->size.box_columns;
}

// Boxes are numbered in the order of their first cells.
static bs_status add_boxes(bs_shape *shape, const bs_blueprint *blueprint, bs_error *error) {
    bool jigsaw = bs_size_has(shape->size, BS_JIGSAW);
    for (int first = 0; first < shape->cell_count; first++) {
        if (shape->cells[first].house_count > 0) {
            continue;
        }
        bs_house box = {.kind = BS_BOX};
        int count = 0;
        for (int cell = first; cell < shape->cell_count; cell++) {
            if (box_key(shape, blueprint, cell) == box_key(shape, blueprint, first)) {
                box.cells[count++ % shape->side] = (uint16_t)cell;
            }
        }
        shape->box_count++;
        if (count != shape->side) {
            return bs_fail(error, BS_INVALID, "%s %d has %d cells, not %d",
                           jigsaw ? "region" : "box", shape->box_count, count, shape->side);
        }
        // TRANSLATORS: a house stands in many sentences. Give each case that they need, parted by
        // "|", and pick one there as in {house}[2].
        const char *name = !jigsaw ? NC_("house", "box {number}") : NC_("house", "region {number}");
        BS_TRY(add_house(shape, &box, (bs_house_name){name, NULL, shape->box_count}, error));
    }
    return BS_OK;
}

static const char *line_name(bs_house_kind kind, const bs_grid_place *grid) {
    if (kind == BS_ROW) {
        return grid->name ? NC_("house", "row {number} of {grid}") : NC_("house", "row {number}");
    }
    return grid->name ? NC_("house", "column {number} of {grid}") : NC_("house", "column {number}");
}

static bs_status add_lines(bs_shape *shape, const bs_blueprint *blueprint, bs_house_kind kind,
                           bs_error *error) {
    for (int index = 0; index < blueprint->grid_count * shape->side; index++) {
        const bs_grid_place *grid = &blueprint->grids[index / shape->side];
        int across = (kind == BS_ROW ? grid->top : grid->left) + index % shape->side;
        bs_house line = {.kind = kind};
        for (int i = 0; i < shape->side; i++) {
            line.cells[i] = (uint16_t)(kind == BS_ROW ? shape->cell_at[across][grid->left + i]
                                                      : shape->cell_at[grid->top + i][across]);
        }
        bs_house_name name = {line_name(kind, grid), grid->name, across + 1};
        BS_TRY(add_house(shape, &line, name, error));
    }
    return BS_OK;
}

static bs_status add_extras(bs_shape *shape, const bs_extra_house *extras, int count,
                            bs_error *error) {
    for (int i = 0; i < count; i++) {
        bs_house extra = {.kind = BS_EXTRA};
        memcpy(extra.cells, extras[i].cells, sizeof extra.cells);
        BS_TRY(add_house(shape, &extra, (bs_house_name){extras[i].name, NULL, i + 1}, error));
    }
    return BS_OK;
}

static void add_pieces(bs_shape *shape, const bs_pieces *pieces) {
    shape->pieces = *pieces;
    shape->layout = bs_pieces_text(pieces, shape->size);
    shape->cage_count = bs_size_has(shape->size, BS_KILLER) ? pieces->cage_count : 0;
    for (int cell = 0; shape->cage_count > 0 && cell < shape->cell_count; cell++) {
        int index = shape->cells[cell].cage = pieces->cages[cell];
        if (index != BS_NO_CAGE) {
            bs_cage *cage = &shape->cages[index];
            cage->sum = (uint8_t)pieces->sums[index];
            cage->cells[cage->cell_count++] = (uint16_t)cell;
            shape->id = bs_random_stream(shape->id, cell << 16 | index << 8 | cage->sum).state;
        }
    }
}

static bs_status add_peers(bs_shape *shape, int index, bs_error *error) {
    bs_cell *cell = &shape->cells[index];
    const bs_cage *cage = cell->cage == BS_NO_CAGE ? NULL : &shape->cages[cell->cage];
    bool listed[BS_MAX_CELLS] = {false};
    listed[index] = true;
    for (int h = 0; h < cell->house_count + (cage != NULL); h++) {
        bool is_house = h < cell->house_count;
        const uint16_t *group = is_house ? shape->houses[cell->houses[h]].cells : cage->cells;
        for (int i = 0; i < (is_house ? shape->side : cage->cell_count); i++) {
            if (listed[group[i]]) {
                continue;
            }
            if (cell->peer_count == BS_MAX_PEERS) {
                return too_many("peers of one cell", BS_MAX_PEERS, error);
            }
            listed[group[i]] = true;
            shape->peers[index][cell->peer_count++] = group[i];
        }
    }
    return BS_OK;
}

// Writes the cells of `house` that are, or are not, in `other`. Returns how many.
static int sift(const bs_shape *shape, int house, int other, bool inside, uint16_t *cells) {
    int count = 0;
    for (int i = 0; i < shape->side; i++) {
        uint16_t cell = shape->houses[house].cells[i];
        const bs_cell *place = &shape->cells[cell];
        if ((memchr(place->houses, other, place->house_count) != NULL) == inside) {
            cells[count++] = cell;
        }
    }
    return count;
}

static bool is_line(const bs_house *house) {
    return house->kind == BS_ROW || house->kind == BS_COLUMN;
}

// Lines of overlapping grids share cells too, but only within a box, whose crossings say as much.
static bs_status add_crossings(bs_shape *shape, int box, bs_error *error) {
    for (int line = shape->box_count; line < shape->house_count; line++) {
        bs_crossing crossing = {.box = box, .line = line};
        crossing.cell_count = (uint8_t)sift(shape, line, box, true, crossing.cells);
        if (crossing.cell_count < 2 || (line <= box && !is_line(&shape->houses[line]))) {
            continue;
        }
        if (shape->crossing_count == BS_MAX_CROSSINGS) {
            return too_many("crossings", BS_MAX_CROSSINGS, error);
        }
        sift(shape, box, line, false, crossing.box_rest);
        sift(shape, line, box, false, crossing.line_rest);
        shape->crossings[shape->crossing_count++] = crossing;
    }
    return BS_OK;
}

static bs_status add_sightings(bs_shape *shape, int house, bs_error *error) {
    const uint16_t *cells = shape->houses[house].cells;
    uint32_t seen[BS_MAX_CELLS];
    memset(seen, 0, sizeof *seen * (size_t)shape->cell_count);
    for (int i = 0; i < shape->side; i++) {
        for (int peer = 0; peer < shape->cells[cells[i]].peer_count; peer++) {
            seen[shape->peers[cells[i]][peer]] |= 1U << i;
        }
    }
    for (int i = 0; i < shape->side; i++) {
        seen[cells[i]] = 0;
    }
    if (shape->sighting_count + shape->cell_count > BS_MAX_SIGHTINGS) {
        return too_many("sightings", BS_MAX_SIGHTINGS - shape->cell_count, error);
    }
    uint32_t all = UINT32_MAX >> (32 - shape->side);
    bs_sighting *next = shape->sightings + shape->sighting_count;
    for (int cell = 0; cell < shape->cell_count; cell++) {
        *next = (bs_sighting){house, cell, all & ~seen[cell]};
        next += (seen[cell] & (seen[cell] - 1)) != 0;
    }
    shape->sighting_count = (int)(next - shape->sightings);
    return BS_OK;
}

// Among rows, columns and rectangular boxes, a cell sees several cells of a house only through one
// crossing. With regions or extra houses it can see them in several ways at once.
static bool needs_sightings(const bs_shape *shape, const bs_blueprint *blueprint) {
    return shape->cage_count == 0 &&
           (blueprint->regions || shape->houses[shape->house_count - 1].kind == BS_EXTRA);
}

static bs_status add_tables(bs_shape *shape, const bs_blueprint *blueprint, bs_error *error) {
    add_cells(shape, blueprint);
    BS_TRY(add_boxes(shape, blueprint, error));
    BS_TRY(add_lines(shape, blueprint, BS_ROW, error));
    BS_TRY(add_lines(shape, blueprint, BS_COLUMN, error));
    bs_extra_house rule_houses[BS_MAX_RULE_HOUSES];
    BS_TRY(add_extras(shape, rule_houses, bs_size_rule_houses(shape->size, rule_houses), error));
    BS_TRY(add_extras(shape, blueprint->extras, blueprint->extra_count, error));
    if (blueprint->pieces) {
        add_pieces(shape, blueprint->pieces);
    }
    for (int cell = 0; cell < shape->cell_count; cell++) {
        BS_TRY(add_peers(shape, cell, error));
    }
    for (int house = 0; house < shape->house_count; house++) {
        if (!is_line(&shape->houses[house])) {
            BS_TRY(add_crossings(shape, house, error));
        }
        if (needs_sightings(shape, blueprint)) {
            BS_TRY(add_sightings(shape, house, error));
        }
    }
    return BS_OK;
}

bs_status bs_shape_from_blueprint(const bs_blueprint *blueprint, bs_shape **shape,
                                  bs_error *error) {
    int frame = bs_blueprint_frame(blueprint);
    if (frame > BS_MAX_SIDE) {
        return too_many("rows or columns", BS_MAX_SIDE, error);
    }
    bs_shape *made = calloc(1, sizeof *made + (size_t)frame * frame * sizeof made->peers[0]);
    if (!made) {
        return bs_fail_memory(error);
    }
    made->size = blueprint->size;
    made->name = bs_size_name(blueprint->size);
    made->classic = bs_size_is_classic(blueprint->size) && blueprint->grid_count == 1 &&
                    !blueprint->regions && blueprint->extra_count == 0;
    made->side = bs_size_side(blueprint->size);
    made->frame = frame;
    made->grid_count = blueprint->grid_count;
    bs_status status = add_tables(made, blueprint, error);
    if (status == BS_OK) {
        *shape = made;
    } else {
        free(made);
    }
    return status;
}

bs_status bs_shape_from_pieces(bs_size size, const bs_pieces *pieces, bs_shape **shape,
                               bs_error *error) {
    bs_blueprint blueprint = bs_blueprint_of(size);
    blueprint.pieces = pieces;
    blueprint.regions = bs_size_has(size, BS_JIGSAW) ? pieces->regions : NULL;
    return bs_shape_from_blueprint(&blueprint, shape, error);
}

bs_shape *bs_shape_new(bs_size size) {
    bs_blueprint blueprint = bs_blueprint_of(size);
    bs_shape *shape = NULL;
    bs_shape_from_blueprint(&blueprint, &shape, &(bs_error){0});
    return shape;
}

bs_status bs_shape_for(bs_shape_slot *slot, bs_size size, const char *layout,
                       const bs_shape **shape, bs_error *error) {
    if (!slot->shape || !bs_size_equal(slot->shape->size, size) ||
        strcmp(slot->shape->layout.text, layout ? layout : "") != 0) {
        bs_pieces pieces;
        bs_shape *made = NULL;
        BS_TRY(bs_pieces_parse(layout, size, &pieces, error));
        BS_TRY(bs_shape_from_pieces(size, &pieces, &made, error));
        free(slot->shape);
        slot->shape = made;
    }
    *shape = slot->shape;
    return BS_OK;
}

bs_name bs_cell_name(const bs_shape *shape, int cell) {
    bs_name name;
    snprintf(name.text, sizeof name.text, "r%dc%d", shape->cells[cell].row + 1,
             shape->cells[cell].column + 1);
    return name;
}

// Slots fill from the front and never change, so there is room for each size and none gets two.
const bs_shape *bs_shape_cache_get(bs_shape_cache *cache, bs_size size) {
    for (_Atomic(bs_shape *) *slot = cache->shapes;; slot++) {
        bs_shape *cached = atomic_load(slot);
        if (!cached) {
            bs_shape *made = bs_shape_new(size);
            if (atomic_compare_exchange_strong(slot, &cached, made)) {
                return made;
            }
            free(made); // another thread was first
        }
        if (bs_size_equal(cached->size, size)) {
            return cached;
        }
    }
}

void bs_shape_cache_clear(bs_shape_cache *cache) {
    for (int i = 0; i < BS_MAX_SIZES; i++) {
        free(atomic_exchange(&cache->shapes[i], NULL));
    }
}
