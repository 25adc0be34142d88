#include "format/drawing.h"

#include <stddef.h>

#include "format/formats.h"
#include "format/variant.h"
#include "format/walls.h"

enum { PITCH = 4 }; // characters across for each cell

// What a wall bounds.
enum { OPEN, CAGE = 1, REGION = 2, BOTH = CAGE | REGION };

static const char uprights[] = {[OPEN] = ' ', [CAGE] = '|', [REGION] = ':', [BOTH] = '#'};
static const char beams[][PITCH] = {
    [OPEN] = "   ", [CAGE] = "---", [REGION] = ". .", [BOTH] = "==="};

static int cell_at(const bs_shape *shape, int row, int column) {
    bool inside = row >= 0 && row < shape->side && column >= 0 && column < shape->side;
    return inside ? shape->cell_at[row][column] : BS_NO_CELL;
}

// Between the place and the one `up` rows above and `left` columns before it.
static int wall_at(const bs_shape *shape, int row, int column, int up, int left) {
    int cell = cell_at(shape, row, column);
    int other = cell_at(shape, row - up, column - left);
    int full = shape->cage_count > 0 ? BOTH : CAGE;
    if (cell == BS_NO_CELL || other == BS_NO_CELL) {
        return cell == other ? OPEN : full;
    }
    const bs_cell *a = &shape->cells[cell];
    const bs_cell *b = &shape->cells[other];
    bool shared_cage = a->cage == b->cage && a->cage != BS_NO_CAGE;
    if (a->houses[0] != b->houses[0]) {
        return shared_cage ? REGION : full;
    }
    return a->cage != b->cage ? CAGE : OPEN;
}

static void write_beams(bs_buffer *out, const bs_shape *shape, int row) {
    for (int column = 0; column <= shape->side; column++) {
        int beam = wall_at(shape, row, column, 1, 0);
        int before = wall_at(shape, row, column - 1, 1, 0);
        int down = wall_at(shape, row, column, 0, 1) | wall_at(shape, row - 1, column, 0, 1);
        bs_buffer_putc(out, !down && beam == before ? beams[beam][1] : '+');
        if (column == shape->side) {
            break;
        }
        int cell = cell_at(shape, row, column);
        int cage = cell == BS_NO_CELL ? BS_NO_CAGE : shape->cells[cell].cage;
        if (cage != BS_NO_CAGE && shape->cages[cage].cells[0] == cell) {
            int sum = shape->cages[cage].sum;
            bs_buffer_printf(out, "%d%s", sum, beams[beam] + 1 + (sum >= 10));
        } else {
            bs_buffer_puts(out, beams[beam]);
        }
    }
    bs_buffer_putc(out, '\n');
}

void bs_write_symbol(bs_buffer *out, char symbol, int cell, const uint8_t *grid,
                     const uint8_t *givens) {
    if (givens && grid[cell]) {
        bs_buffer_printf(out, "\033[%sm%c\033[0m", givens[cell] ? "1" : "36", symbol);
    } else {
        bs_buffer_putc(out, symbol);
    }
}

void bs_write_drawing(bs_buffer *out, const bs_shape *shape, const uint8_t *grid,
                      const uint8_t *givens, bs_first_symbol first) {
    if (!bs_pieces_are_connected(shape)) {
        bs_buffer_printf(out, "# %s %s\n", shape->name.text, shape->layout.text);
    }
    for (int row = 0; row < shape->side; row++) {
        write_beams(out, shape, row);
        for (int column = 0; column < shape->side; column++) {
            int cell = shape->cell_at[row][column];
            bool blank = !grid[cell] && shape->cage_count > 0;
            // A line that starts with '#' is a comment.
            int wall = column == 0 ? CAGE : wall_at(shape, row, column, 0, 1);
            bs_buffer_append(out, (char[]){uprights[wall], ' '}, 2);
            bs_write_symbol(out, blank ? ' ' : bs_symbol_from(first, grid[cell]), cell, grid,
                            givens);
            bs_buffer_putc(out, ' ');
        }
        bs_buffer_puts(out, "|\n");
    }
    write_beams(out, shape, shape->side);
}

struct drawing {
    int side;
    int line_count;
    uint32_t bad_lines; // a bit for each that is damaged or missing
    bs_walls regions, cages;
    int sums[BS_MAX_PIECE_CELLS]; // by the cell below, or 0
    bs_glyph glyphs[BS_MAX_PIECE_CELLS];
};

// `text` is the three characters above a cell. False if they are no wall.
static bool read_beam(struct drawing *drawing, const char *text, int cell) {
    bs_span rest = {text, text + PITCH - 1};
    int sum = bs_span_take_number(&rest);
    int wall = OPEN;
    while (wall <= BOTH && memcmp(rest.start, beams[wall] + (rest.start - text),
                                  (size_t)bs_span_length(rest)) != 0) {
        wall++;
    }
    if (cell >= drawing->side) {
        drawing->regions.below[cell - drawing->side] = wall & REGION;
        drawing->cages.below[cell - drawing->side] = wall & CAGE;
    }
    if (cell < drawing->side * drawing->side) {
        drawing->sums[cell] = sum;
    }
    return wall <= BOTH;
}

// `text` starts at the wall to the left of a cell.
static bool read_cell(struct drawing *drawing, const char *text, int cell) {
    const char *upright = memchr(uprights, text[0], sizeof uprights);
    if (upright && cell % drawing->side > 0) {
        drawing->regions.right[cell - 1] = (upright - uprights) & REGION;
        drawing->cages.right[cell - 1] = (upright - uprights) & CAGE;
    }
    drawing->glyphs[cell] = text[2] == ' ' ? '.' : (bs_glyph)text[2];
    return upright && text[1] == ' ' && text[3] == ' ';
}

// Forums indent and quote.
static bs_span trimmed_line(bs_lookahead *ahead, int index) {
    return bs_span_trim(bs_peek_text(ahead, index), " \t>");
}

static bool read_line(struct drawing *drawing, bs_span text, int index) {
    bool right = bs_span_length(text) == PITCH * drawing->side + 1;
    for (int column = 0; right && column < drawing->side; column++) {
        const char *place = text.start + (ptrdiff_t)PITCH * column;
        int cell = index / 2 * drawing->side + column;
        right = index % 2 ? read_cell(drawing, place, cell) : read_beam(drawing, place + 1, cell);
    }
    return right;
}

static void read_lines(struct drawing *drawing, bs_lookahead *ahead) {
    for (int index = 0; index <= 2 * drawing->side; index++) {
        bs_span text = trimmed_line(ahead, index);
        if (!bs_span_starts(text, index % 2 ? "|" : "+")) {
            drawing->bad_lines |= UINT32_MAX << index;
            return;
        }
        drawing->bad_lines |= (uint32_t)!read_line(drawing, text, index) << index;
        drawing->line_count++;
    }
}

// Whether some wall ends at a corner, or a sum stands inside the board, as in no classic's grid.
static bool shows_pieces(const struct drawing *drawing) {
    int side = drawing->side;
    const bs_walls *walls = &drawing->cages;
    for (int cell = side; cell < side * side; cell++) {
        bool sound = (drawing->bad_lines >> (cell / side * 2 - 1) & 7) == 0;
        if (sound && (drawing->sums[cell] || walls->right[cell] != walls->right[cell - side])) {
            return true;
        }
    }
    return false;
}

// A piece without a sum is no cage. False after a fault.
static bool find_cages(const struct drawing *drawing, bs_pieces *pieces, int64_t line,
                       bs_emitter *out) {
    int side = drawing->side;
    uint8_t firsts[BS_MAX_PIECE_CELLS] = {0};
    bs_walls_enclose(&drawing->cages, side, firsts);
    for (int cell = 0; cell < side * side; cell++) {
        if (drawing->sums[cell] && pieces->sums[firsts[cell]]) {
            bs_emit_fault(out, line, N_("the cage at r%dc%d has two sums"), firsts[cell] / side + 1,
                          firsts[cell] % side + 1);
            return false;
        }
        pieces->sums[firsts[cell]] += drawing->sums[cell];
    }
    for (int cell = 0; cell < side * side; cell++) {
        pieces->cages[cell] = pieces->sums[firsts[cell]] ? firsts[cell] : BS_NO_CAGE;
    }
    return true;
}

// States what the walls show. A title or the user adds what they cannot.
static bool state_pieces(const struct drawing *drawing, int64_t line, bs_emitter *out) {
    bs_pieces pieces = bs_no_pieces();
    bool killer = false;
    for (int cell = 0; cell < drawing->side * drawing->side; cell++) {
        killer |= drawing->sums[cell] > 0;
    }
    bs_walls_enclose(killer ? &drawing->regions : &drawing->cages, drawing->side, pieces.regions);
    bs_size size = bs_size_of_regions(pieces.regions, drawing->side);
    bs_size expected = bs_expected_size(out);
    bs_rules rules =
        size.rules | (expected.rules & (BS_X | BS_JIGSAW)) | (killer ? BS_KILLER : BS_CLASSIC);
    bs_error error;
    if (bs_size_set_rules(&size, rules, &error) != BS_OK) {
        bs_emit_fault(out, line, "%s", error.message);
        return false;
    }
    if (killer && !find_cages(drawing, &pieces, line, out)) {
        return false;
    }
    if (!bs_state_pieces(out, line, size, &pieces)) {
        return false;
    }
    if (bs_size_is_variant(expected) && !bs_size_equal(size, expected)) {
        bs_emit_fault(out, line, N_("the walls draw a %s puzzle, not a %s"),
                      bs_size_name(size).text, bs_size_name(expected).text);
    }
    return out->entry.kind == BS_ENTRY_END;
}

bool bs_read_drawing(bs_lookahead *ahead, bs_emitter *out) {
    bs_span top = trimmed_line(ahead, 0);
    int side = bs_span_length(top) / PITCH;
    if (!bs_span_starts(top, "+") || side < BS_SHORTEST_ROW || side > BS_MAX_JIGSAW_SIDE) {
        return false;
    }
    struct drawing drawing = {.side = side};
    read_lines(&drawing, ahead);
    // A solution is drawn under its puzzle with no title.
    bs_size expected = bs_size_is_set(bs_expected_size(out)) || drawing.bad_lines
                           ? bs_expected_size(out)
                           : out->last_size;
    if (!shows_pieces(&drawing) &&
        !(bs_size_has_pieces(expected) && bs_size_side(expected) == side)) {
        return false;
    }
    int64_t line = bs_peek_line(ahead, 0)->number;
    if (drawing.bad_lines) {
        int bad = __builtin_ctz(drawing.bad_lines);
        bs_emit_fault(out, line + bad - !bs_peek_line(ahead, bad),
                      N_("the drawing of regions or cages is damaged or cut short here"));
        while (drawing.line_count < 2 * side &&
               bs_span_count(trimmed_line(ahead, drawing.line_count), "+|") >= 2) {
            drawing.line_count++;
        }
    } else if (out->stated_layout.length > 0 || state_pieces(&drawing, line, out)) {
        bs_emit_cells(out, line, drawing.glyphs, side * side, out->stated_size);
    }
    bs_drop_lines(ahead, drawing.line_count);
    return true;
}
