// A samurai in its 21 by 21 frame, or as its five grids.
#include <stdlib.h>

#include "format/formats.h"

enum { SIDE = 9, GRID_CELLS = SIDE * SIDE, GRIDS = 5, FRAME = 21, FEWEST_GIVENS = 17 };

#define CELL_SYMBOLS BS_DIGITS "._*-xX"

static bool is_empty(bs_glyph glyph) {
    return bs_glyph_is_empty(glyph) || bs_is_one_of(glyph, "0xX");
}

// This and the next give false after a fault.
static bool gather_frame(const bs_shape *shape, const bs_glyph *places, bs_glyph *cells,
                         int64_t line, bs_emitter *out) {
    for (int place = 0; place < FRAME * FRAME; place++) {
        int cell = shape->cell_at[place / FRAME][place % FRAME];
        if (cell != BS_NO_CELL) {
            cells[cell] = places[place];
        } else if (!is_empty(places[place])) {
            bs_emit_fault(out, line, N_("row %d, column %d: %s stands outside the samurai's grids"),
                          place / FRAME + 1, place % FRAME + 1,
                          bs_name_glyph(out, places[place]).text);
            return false;
        }
    }
    return true;
}

static bool gather_grids(const bs_shape *shape, const bs_glyph *grids, bs_glyph *cells,
                         int64_t line, bs_emitter *out) {
    bs_blueprint blueprint = bs_blueprint_of(shape->size);
    memset(cells, '.', (size_t)shape->cell_count);
    for (int i = 0; i < GRIDS * GRID_CELLS; i++) {
        bs_grid_place grid = blueprint.grids[i / GRID_CELLS];
        int cell = shape->cell_at[grid.top + i % GRID_CELLS / SIDE][grid.left + i % SIDE];
        if (!is_empty(grids[i]) && cells[cell] != '.' && cells[cell] != grids[i]) {
            bs_emit_fault(
                out, line,
                N_("two of the samurai's grids differ in %s; their order is top left, top "
                   "right, centre, bottom left, bottom right"),
                bs_cell_name(shape, cell).text);
            return false;
        }
        cells[cell] = is_empty(grids[i]) ? cells[cell] : grids[i];
    }
    return true;
}

bool bs_emit_samurai(bs_emitter *out, int64_t line, const bs_glyph *glyphs, int count) {
    if (count != FRAME * FRAME && count != GRIDS * GRID_CELLS) {
        return false;
    }
    const bs_shape *shape = bs_emitter_shape(out, BS_SIZE_SAMURAI);
    bs_glyph cells[BS_MAX_CELLS];
    if (shape &&
        (count == FRAME * FRAME ? gather_frame : gather_grids)(shape, glyphs, cells, line, out)) {
        bs_emit_glyphs(out, &(bs_glyph_grid){.glyphs = cells, .size = shape->size, .line = line});
    }
    return true;
}

static bool is_expected(const bs_emitter *out) {
    return bs_size_has(bs_expected_size(out), BS_SAMURAI);
}

static bs_span first_word(bs_span line) {
    bs_span word;
    bs_span_next_word(&line, " \t", &word);
    return word;
}

bool bs_read_samurai_lines(bs_lookahead *ahead, bs_emitter *out) {
    if (!is_expected(out) || bs_span_length(first_word(bs_peek_text(ahead, 0))) != GRID_CELLS) {
        return false;
    }
    int64_t line = bs_peek_line(ahead, 0)->number;
    bs_glyph grids[GRIDS][GRID_CELLS];
    int count = 0;
    int short_one = 0;
    for (; count < GRIDS; count++) {
        bs_span word = first_word(bs_peek_text(ahead, count));
        if (bs_span_length(word) < GRID_CELLS / 2 || bs_span_length(word) > 2 * GRID_CELLS) {
            break;
        }
        short_one = bs_span_length(word) == GRID_CELLS ? short_one : count;
        memcpy(grids[count], word.start, (size_t)BS_MIN(bs_span_length(word), GRID_CELLS));
    }
    if (short_one) {
        bs_emit_fault(out, line + short_one, N_("%d cells found, %d expected"),
                      bs_span_length(first_word(bs_peek_text(ahead, short_one))), GRID_CELLS);
    } else if (count < GRIDS) {
        bs_emit_fault(out, line, N_("%d of a samurai's %d grids found"), count, GRIDS);
    } else {
        bs_emit_samurai(out, line, (const bs_glyph *)grids, GRIDS * GRID_CELLS);
    }
    bs_drop_lines(ahead, count);
    return true;
}

static bool is_border(bs_span text) {
    return bs_span_only(text, " \t+-=" BS_BARS) &&
           (bs_span_count(text, "+=") > 0 || bs_span_only(text, " \t"));
}

// A row's symbols. Between commas or tabs, as a spreadsheet writes them, nothing is an empty cell.
// False for a line that is no row.
static bool take_row(bs_span text, bs_cells *row) {
    row->count = 0;
    if (bs_span_length(text) > BS_WIDEST_ROW ||
        !bs_span_only(text, CELL_SYMBOLS " \t,;\"" BS_BARS)) {
        return false;
    }
    bool fields = bs_span_count(text, "\t,;") == FRAME - 1;
    bool filled = false;
    for (const char *at = text.start; at <= text.end; at++) {
        if (at < text.end && bs_is_one_of(*at, CELL_SYMBOLS)) {
            bs_cells_add(row, (bs_glyph)*at);
            filled = true;
        } else if (fields && (at == text.end || bs_is_one_of(*at, "\t,;"))) {
            if (!filled) {
                bs_cells_add(row, '.');
            }
            filled = false;
        }
    }
    return true;
}

struct frame {
    bs_glyph places[FRAME][FRAME];
    int row_count;
    int line_count;
    int gapped_rows; // that leave out the places between the grids, as only a samurai's do
    int givens;
    int strays;       // off the board
    int64_t odd_line; // of the first row with a wrong count, or 0
    int odd_row, odd_count, odd_expected;
};

static void place_row(const bs_shape *shape, const bs_cells *row, int64_t line,
                      struct frame *frame) {
    int index = frame->row_count++;
    int expected = 0;
    for (int column = 0; column < FRAME; column++) {
        expected += shape->cell_at[index][column] != BS_NO_CELL;
    }
    if (row->count != expected && row->count != FRAME) {
        if (!frame->odd_line) {
            frame->odd_line = line;
            frame->odd_row = index;
            frame->odd_count = row->count;
            frame->odd_expected = frame->gapped_rows > 0 || index == 0 ? expected : FRAME;
        }
        return;
    }
    frame->gapped_rows += row->count < FRAME;
    for (int column = 0, next = 0; column < FRAME; column++) {
        bool on_board = shape->cell_at[index][column] != BS_NO_CELL;
        bs_glyph glyph = on_board || row->count == FRAME ? row->glyphs[next++] : '.';
        frame->places[index][column] = glyph;
        frame->givens += !is_empty(glyph);
        frame->strays += !is_empty(glyph) && !on_board;
    }
}

static void gather_rows(const bs_shape *shape, bs_lookahead *ahead, struct frame *frame) {
    enum { MOST_LINES = 3 * FRAME };
    const bs_line *line;
    for (int index = 0;
         frame->row_count < FRAME && index < MOST_LINES && (line = bs_peek_line(ahead, index));
         index++) {
        bs_cells row;
        if (is_border(line->text) && bs_span_count(line->text, "\t") != FRAME - 1) {
            continue;
        }
        if (!take_row(line->text, &row) || row.count > 2 * FRAME ||
            (frame->row_count == 0 && row.count != FRAME && abs(row.count - 2 * SIDE) > 1)) {
            return;
        }
        place_row(shape, &row, line->number, frame);
        frame->line_count = index + 1;
    }
}

bool bs_read_samurai_frame(bs_lookahead *ahead, bs_emitter *out) {
    bool expected = is_expected(out);
    int least_width = bs_span_starts(bs_peek_text(ahead, 0), "+") ? 3 * SIDE : 2 * SIDE - 1;
    bs_span first = bs_peek_text(ahead, 0);
    const bs_shape *shape =
        bs_span_length(first) >= least_width ? bs_emitter_shape(out, BS_SIZE_SAMURAI) : NULL;
    if (!shape) {
        return false;
    }
    struct frame frame = {0};
    gather_rows(shape, ahead, &frame);
    // The first six rows of an 18x18 have as many cells.
    bool evident = frame.gapped_rows > 6 && frame.odd_row != 6;
    // With no symbol above 9, a 21x21 would be no puzzle.
    bool likely = frame.row_count == FRAME && !frame.odd_line && frame.strays == 0 &&
                  frame.givens >= FEWEST_GIVENS && !bs_size_is_set(bs_expected_size(out));
    if (!evident && !likely && !(expected && frame.row_count > 0)) {
        return false;
    }
    int64_t line = bs_peek_line(ahead, 0)->number;
    if (frame.odd_line) {
        bs_emit_fault(out, frame.odd_line, N_("row %d of the samurai: %d cells found, %d expected"),
                      frame.odd_row + 1, frame.odd_count, frame.odd_expected);
    } else if (frame.row_count < FRAME) {
        bs_emit_fault(out, line, N_("%d of a samurai's %d rows found"), frame.row_count, FRAME);
    } else {
        bs_emit_samurai(out, line, (const bs_glyph *)frame.places, FRAME * FRAME);
    }
    bs_drop_lines(ahead, frame.line_count);
    return true;
}
