// A link that holds a puzzle in f-puzzles' JSON.
#include "board/words.h"
#include "format/exchange.h"
#include "format/lz_string.h"

static void write_cell_list(bs_buffer *json, const bs_shape *shape, const uint16_t *cells,
                            int count) {
    bs_buffer_puts(json, "{\"cells\":[");
    for (int i = 0; i < count; i++) {
        const bs_cell *cell = &shape->cells[cells[i]];
        bs_buffer_printf(json, "%s\"R%dC%d\"", i ? "," : "", cell->row + 1, cell->column + 1);
    }
    bs_buffer_putc(json, ']');
}

static void write_grid(bs_buffer *json, const bs_shape *shape, const uint8_t *givens) {
    bs_size usual;
    bool regions = !bs_size_of_side(shape->side, &usual) || usual.box_rows != shape->size.box_rows;
    bs_buffer_puts(json, "\"grid\":[");
    for (int cell = 0; cell < shape->cell_count; cell++) {
        bs_buffer_puts(json, cell == 0 ? "[{" : cell % shape->side ? ",{" : "],[{");
        if (givens[cell]) {
            bs_buffer_printf(json, "\"value\":%d,\"given\":true%s", givens[cell],
                             regions ? "," : "");
        }
        if (regions) {
            bs_buffer_printf(json, "\"region\":%d", shape->cells[cell].houses[0]);
        }
        bs_buffer_putc(json, '}');
    }
    bs_buffer_puts(json, "]]");
}

static void write_constraints(bs_buffer *json, const bs_shape *shape) {
    if (bs_size_has(shape->size, BS_X)) {
        bs_buffer_puts(json, ",\"diagonal+\":true,\"diagonal-\":true");
    }
    for (int i = 0; i < shape->cage_count; i++) {
        bs_buffer_puts(json, i == 0 ? ",\"killercage\":[" : ",");
        write_cell_list(json, shape, shape->cages[i].cells, shape->cages[i].cell_count);
        bs_buffer_printf(json, ",\"value\":\"%d\"}%s", shape->cages[i].sum,
                         i == shape->cage_count - 1 ? "]" : "");
    }
    int first = 3 * shape->side;
    for (int i = first; bs_size_has(shape->size, BS_WINDOKU) && i < shape->house_count; i++) {
        bs_buffer_puts(json, i == first ? ",\"extraregion\":[" : ",");
        write_cell_list(json, shape, shape->houses[i].cells, shape->side);
        bs_buffer_puts(json, i == shape->house_count - 1 ? "}]" : "}");
    }
}

static void write_ruleset(bs_buffer *json, bs_size size) {
    bs_buffer_printf(json, ",\"ruleset\":\"Fill each row, column and %s with the numbers 1 to %d.",
                     bs_size_has(size, BS_JIGSAW) ? "region" : "box", bs_size_side(size));
    bs_buffer_puts(json, bs_size_is_variant(size) ? " " : "");
    bs_write_rules(json, NULL, size, BS_NOUN_DIGIT, " ");
    bs_buffer_putc(json, '"');
}

bs_status bs_write_fpuzzles_link(bs_buffer *out, const bs_shape *shape, const uint8_t *givens,
                                 bs_error *error) {
    if (shape->grid_count > 1) {
        return bs_fail(error, BS_INVALID, "fpuzzles holds one grid, and a %s has %d",
                       shape->name.text, shape->grid_count);
    }
    bs_buffer json = {0};
    bs_buffer_printf(&json, "{\"size\":%d,", shape->side);
    write_grid(&json, shape, givens);
    write_constraints(&json, shape);
    write_ruleset(&json, shape->size);
    bs_buffer_putc(&json, '}');
    bs_buffer_puts(out, "https://www.f-puzzles.com/?load=");
    bs_lz_pack(bs_span_of(bs_buffer_text(&json)), out);
    bs_buffer_putc(out, '\n');
    out->failed |= json.failed;
    bs_buffer_free(&json);
    return BS_OK;
}
