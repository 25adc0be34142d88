#include "web/views/views.h"

#include <string.h>

#include "base/random.h"
#include "board/edges.h"
#include "board/outline.h"
#include "board/words.h"
#include "render/report.h"
#include "runtime/language.h"

// The gap fits the sums of board.css.
static const bs_outline_style outline_style = {
    .inset = 0.1, .digit_width = 0.16, .sum_height = 0.24};

// A jigsaw or a killer that has no layout yet.
static bool is_bare(const bs_shape *shape) {
    return bs_size_has_pieces(shape->size) && !bs_shape_layout(shape);
}

static void write_cage(bs_buffer *out, const bs_shape *shape, const bs_cage *cage) {
    bs_buffer cells = {0};
    for (int i = 0; i < cage->cell_count; i++) {
        bs_buffer_printf(&cells, "%s%s", i > 0 ? " " : "",
                         bs_cell_name(shape, cage->cells[i]).text);
    }
    bs_fill_in(out, _("cage of sum {sum}: {cells}"), "sum", bs_numeral_of(cage->sum).text, "cells",
               bs_buffer_text(&cells), NULL);
    out->failed |= cells.failed;
    bs_buffer_free(&cells);
}

// What a screen reader cannot tell from a cell's row and column.
static json_t *whereabouts_view(const bs_shape *shape, const bs_cell *cell) {
    bs_buffer text = {0};
    bool has_region = bs_size_has(shape->size, BS_JIGSAW) && !is_bare(shape);
    for (int i = 0; i < cell->house_count; i++) {
        bs_house_kind kind = shape->houses[cell->houses[i]].kind;
        if (kind == BS_EXTRA || (kind == BS_BOX && has_region)) {
            bs_buffer_printf(&text, "%s%s", text.length ? ", " : "",
                             bs_house_label(language(), shape, cell->houses[i]).text);
        }
    }
    if (shape->grid_count > 1 && cell->shaded) {
        // TRANSLATORS: said of a cell by a screen reader.
        bs_buffer_printf(&text, "%s%s", text.length ? ", " : "", _("in two grids"));
    }
    if (cell->cage != BS_NO_CAGE) {
        bs_buffer_puts(&text, text.length ? ", " : "");
        write_cage(&text, shape, &shape->cages[cell->cage]);
    }
    return text.length || text.failed ? json_from_buffer(&text) : json_null();
}

static json_t *sum_view(const bs_shape *shape, int cell) {
    int cage = shape->cells[cell].cage;
    bool first = cage != BS_NO_CAGE && shape->cages[cage].cells[0] == cell;
    return first ? json_integer(shape->cages[cage].sum) : json_null();
}

static json_t *cell_view(const bs_shape *shape, int cell, const char *givens, const char *values) {
    if (cell == BS_NO_CELL) {
        return JSON_OF({"name", json_null()});
    }
    bs_buffer houses = {0};
    for (int i = 0; i < shape->cells[cell].house_count; i++) {
        bs_buffer_printf(&houses, "%s%d", i > 0 ? " " : "", shape->cells[cell].houses[i]);
    }
    bool filled = values && values[cell] != '.';
    const char *role = givens && givens[cell] != '.' ? "given" : filled ? "entered" : "";
    return JSON_OF({"name", json_string(bs_cell_name(shape, cell).text)},
                   {"houses", json_from_buffer(&houses)},
                   {"symbol", filled ? json_stringn(&values[cell], 1) : json_null()},
                   {"role", json_string(role)}, {"sum", sum_view(shape, cell)},
                   {"whereabouts", whereabouts_view(shape, &shape->cells[cell])},
                   {"shaded", json_boolean(shape->cells[cell].shaded)});
}

// An SVG path in units of one cell.
static json_t *edges_view(const bs_shape *shape, bs_edge weight) {
    bs_stroke strokes[BS_MAX_STROKES];
    int count = bs_shape_strokes(shape, weight, strokes);
    bs_buffer path = {0};
    for (const bs_stroke *stroke = strokes; stroke < strokes + count; stroke++) {
        bs_buffer_printf(&path, "M%d %d%c%d", stroke->column, stroke->row, stroke->down ? 'v' : 'h',
                         stroke->length);
    }
    return json_from_buffer(&path);
}

// The regions of a bare jigsaw's shape are its rows, so only its border is thick.
static json_t *lines_view(const bs_shape *shape) {
    json_t *thin = edges_view(shape, BS_THIN);
    json_t *thick = edges_view(shape, BS_THICK);
    if (is_bare(shape) && bs_size_has(shape->size, BS_JIGSAW)) {
        return JSON_OF({"cell_lines", JSON_LIST(thin, thick)},
                       {"box_lines", json_sprintf("M0 0H%dV%dH0Z", shape->side, shape->side)});
    }
    return JSON_OF({"cell_lines", JSON_LIST(thin)}, {"box_lines", thick});
}

static json_t *cages_view(const bs_shape *shape) {
    json_t *cages = json_array();
    for (int i = 0; i < shape->cage_count; i++) {
        bs_outline_side sides[BS_MAX_OUTLINE_SIDES];
        int count = bs_cage_outline(shape, i, outline_style, sides);
        bs_buffer path = {0};
        for (const bs_outline_side *side = sides; side < sides + count; side++) {
            bs_buffer_printf(&path, "M%g %g%c%g", side->x, side->y, side->down ? 'v' : 'h',
                             side->length);
        }
        const bs_cage *cage = &shape->cages[i];
        json_append(&cages,
                    JSON_OF({"outline", json_from_buffer(&path)}, {"sum", json_integer(cage->sum)},
                            {"cells", cells_to_json(shape, cage->cells, cage->cell_count)}));
    }
    return cages;
}

// What the board has besides rows, columns and boxes.
static json_t *rules_view(const bs_shape *shape) {
    bs_buffer rules = {0};
    bs_write_rules(&rules, language(), shape->size, BS_NOUN_DIGIT, " ");
    return rules.length || rules.failed ? json_from_buffer(&rules) : json_null();
}

static json_t *words_view(const bs_shape *shape) {
    bool jigsaw = bs_size_has(shape->size, BS_JIGSAW);
    bool killer = bs_size_has(shape->size, BS_KILLER);
    // TRANSLATORS: {board} is such as "9×9 killer" or "Twin".
    bs_label label = bs_label_of(_("{board} Sudoku"), "board", size_label(shape->size).text, NULL);
    return JSON_OF({"label", json_string(label.text)},
                   {"symbols", json_string(symbols_label(shape->side).text)},
                   {"rules", rules_view(shape)}, {"jigsaw", json_boolean(jigsaw)},
                   {"killer", json_boolean(killer)}, {"lacks", json_boolean(is_bare(shape))});
}

json_t *board_view(const bs_shape *shape, const char *givens, const char *values) {
    json_t *rows = json_array();
    json_t *numbers = json_array();
    for (int row = 0; row < shape->frame; row++) {
        json_t *cells = json_array();
        for (int column = 0; column < shape->frame; column++) {
            json_append(&cells, cell_view(shape, shape->cell_at[row][column], givens, values));
        }
        json_append(&rows, cells);
        json_append(&numbers, json_integer(row + 1));
    }
    const char *scale = shape->frame <= 6    ? "small"
                        : shape->frame <= 12 ? "medium"
                        : shape->frame <= 16 ? "large"
                                             : "large huge";
    return JSON_WITH(json_merge(words_view(shape), lines_view(shape)),
                     {"size", json_string(shape->name.text)},
                     {"layout", json_string(shape->layout.text)}, {"scale", json_string(scale)},
                     {"side", json_integer(shape->side)}, {"frame", json_integer(shape->frame)},
                     {"rows", rows}, {"numbers", numbers}, {"cages", cages_view(shape)});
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
