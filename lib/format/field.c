#include "format/field.h"

#include <stdlib.h>

#include "format/formats.h"
#include "format/loose/row.h"
#include "format/variant.h"

int bs_puzzle_name_rank(bs_span name) {
    static const char *const names[] = {"givens",  "board",   "grid",     "sudoku",
                                        "problem", "mission", "question", "quiz",
                                        "quizzes", "puzzles", "puzzle"};
    for (int i = 0; i < BS_COUNT(names); i++) {
        if (bs_span_is(name, names[i])) {
            return i + 1;
        }
    }
    return 0;
}

bool bs_is_scientific(bs_span word) {
    const char *sign = memchr(word.start, '+', (size_t)bs_span_length(word));
    if (!sign || sign == word.start || (sign[-1] != 'E' && sign[-1] != 'e')) {
        return false;
    }
    bs_span exponent = {sign + 1, word.end};
    return bs_span_length(exponent) >= 2 && bs_span_length(exponent) <= 3 && sign[1] != '0' &&
           bs_span_count(word, BS_DIGITS ".,") == bs_span_length(word) - 2;
}

void bs_emit_scientific(bs_emitter *out, int64_t line, bs_span word) {
    bs_size size = bs_size_is_set(out->options.size) ? out->options.size : BS_SIZE_9X9;
    bs_emit_fault(out, line,
                  N_("a number in scientific notation (%.*s) instead of %d cells; a spreadsheet "
                     "destroyed the digits, so open the original with that column as text"),
                  BS_MIN(bs_span_length(word), 30), word.start, bs_size_cell_count(size));
}

// The size that a line with a wrong number of cells was probably meant to have.
static bs_size likely_size(const bs_emitter *out, const bs_glyph *glyphs, int count) {
    if (bs_size_is_set(out->last_size) && count < 2 * bs_size_cell_count(out->last_size)) {
        return out->last_size;
    }
    bs_size best = BS_SIZE_9X9;
    int least_side = 4;
    for (int i = 0; i < count && i < BS_MAX_CELLS; i++) {
        least_side = bs_is_digit(glyphs[i]) ? BS_MAX(least_side, glyphs[i] - '0') : least_side;
    }
    for (int cells = least_side * least_side; cells <= BS_MAX_CELLS; cells++) {
        bs_size size;
        // 9x9 is so much the commonest that another size has to be far nearer.
        int handicap = bs_size_equal(best, BS_SIZE_9X9) && count < 2 * 81 ? 4 : 1;
        if (bs_size_of_cells(cells, &size) &&
            handicap * abs(cells - count) < abs(bs_size_cell_count(best) - count)) {
            best = size;
        }
    }
    return best;
}

// Lays the glyphs on a board's first cells. False if one is no value there, or two of them clash.
static bool fit_on(bs_emitter *out, bs_size size, const bs_glyph *glyphs, int count) {
    const bs_shape *shape = bs_emitter_shape(out, size);
    bs_glyph padded[BS_MAX_CELLS];
    memset(padded, BS_BLANK, sizeof padded);
    memcpy(padded, glyphs, (size_t)count);
    bs_glyph_grid grid = {.glyphs = padded, .size = size};
    bs_name symbols;
    bs_first_symbol first;
    bs_clash clash;
    return shape && bs_alphabet_decode(&grid, out->grid, &first, &symbols) == BS_NO_CELL &&
           !bs_grid_find_clash(shape, out->grid, &clash);
}

// Whether the glyphs could start a 9x9, and cannot be a proper puzzle of the smaller size.
static bool is_cut_9x9(bs_emitter *out, bs_size smaller, const bs_glyph *glyphs, int count) {
    if (count >= bs_size_cell_count(BS_SIZE_9X9) || !fit_on(out, BS_SIZE_9X9, glyphs, count)) {
        return false;
    }
    if (!fit_on(out, smaller, glyphs, count)) {
        return true;
    }
    bs_mask values = 0;
    for (int cell = 0; cell < count; cell++) {
        values |= out->grid[cell] ? bs_mask_of(out->grid[cell]) : 0;
    }
    // Two symbols that are never given could swap.
    return bs_mask_count(values) < bs_size_side(smaller) - 1;
}

// The variants that have a number of cells of their own.
static bool variant_of_cells(const bs_emitter *out, int count, bs_size *size) {
    *size = BS_SIZE_SAMURAI;
    for (int side = BS_SHORTEST_ROW; out->stated_layout.length && side <= BS_MAX_JIGSAW_SIDE;
         side++) {
        *size = side * side == count ? (bs_size){1, (uint8_t)side, BS_JIGSAW} : *size;
    }
    return bs_size_cell_count(*size) == count;
}

void bs_emit_cells(bs_emitter *out, int64_t line, const bs_glyph *glyphs, int count,
                   bs_size named) {
    bs_size size = named;
    if (bs_size_has(bs_expected_size(out), BS_SAMURAI) &&
        bs_emit_samurai(out, line, glyphs, count)) {
        return;
    }
    if (!bs_size_is_set(size) && !bs_size_of_cells(count, &size) &&
        !variant_of_cells(out, count, &size)) {
        size =
            bs_size_is_set(out->options.size) ? out->options.size : likely_size(out, glyphs, count);
    }
    if (count != bs_size_cell_count(size)) {
        bs_emit_fault(out, line,
                      NP_("%d cell found, %d expected", "%d cells found, %d expected", count),
                      count, bs_size_cell_count(size));
        return;
    }
    if (!bs_size_is_set(named) && !bs_size_is_set(out->options.size) &&
        !out->stated_layout.length && bs_size_equal(out->last_size, BS_SIZE_9X9) &&
        is_cut_9x9(out, size, glyphs, count)) {
        bs_emit_fault(out, line, N_("%d cells found, %d expected; if it is %s, say so with --size"),
                      count, bs_size_cell_count(BS_SIZE_9X9), bs_size_name(size).text);
        return;
    }
    bs_emit_glyphs(out, &(bs_glyph_grid){.glyphs = glyphs, .size = size, .line = line});
}

// Other programs have a "size" too, and mean anything by it. Only one that speaks of rules matters.
static bool speaks_of_rules(bs_span field) {
    static const char *const words[] = {"killer",    "jigsaw",   "windoku", "samurai", "diagonal",
                                        "irregular", "squiggly", "hyper",   "thermo"};
    bool found = bs_span_count(field, ":") > 0 || bs_span_is(field, "sudoku x");
    for (bs_span word; bs_span_next_word(&field, " \t_-(),", &word);) {
        for (int i = 0; i < BS_COUNT(words); i++) {
            found |= bs_span_is(word, words[i]);
        }
    }
    return found;
}

bool bs_read_size_field(bs_span field, int64_t line, bs_size *size, bs_emitter *out) {
    *size = BS_NO_SIZE;
    field = bs_span_trim(field, " \t");
    if (bs_span_is(field, "9x9")) { // as nearly every row has it
        *size = out->stated_size = BS_SIZE_9X9;
        return true;
    }
    if (bs_span_length(field) == 0 || bs_span_only(field, BS_DIGITS)) {
        return true;
    }
    const char *space = memrchr(field.start, ' ', (size_t)bs_span_length(field));
    if (space &&
        (bs_looks_like_layout((bs_span){space + 1, field.end}) || field.end - space > 16)) {
        bs_state_layout(out, (bs_span){space, field.end});
        field.end = space;
    }
    bs_error error;
    if (bs_span_parse_size(field, size, &error) != BS_OK) {
        *size = BS_NO_SIZE;
        if (speaks_of_rules(field)) {
            bs_emit_fault(out, line, "%s", error.message);
            return false;
        }
        bs_span_find_size(field, size);
    }
    out->stated_size = bs_size_is_set(*size) ? *size : out->stated_size;
    return true;
}

// Spreadsheets mark text as '000 or ="000".
static bs_span unmark(bs_span field) {
    return bs_span_trim(field, " \t'\"=");
}

void bs_field_cells(bs_span field, bs_cells *cells) {
    field = unmark(field);
    bs_row row;
    // No format says how cells are parted inside a field, so that alone is guessed.
    bool parted =
        bs_span_count(field, " ,|/") > 0 && bs_row_from_cells(field, &row) == BS_LINE_CELLS;
    cells->count = parted ? row.count : bs_span_length(field);
    memcpy(cells->glyphs, parted ? (const char *)row.glyphs : field.start,
           (size_t)BS_MIN(cells->count, BS_MAX_CELLS));
}

static bool may_be_notation(bs_span field, bs_size size) {
    int length = bs_span_length(field);
    return bs_size_side(size) <= 9 && (length != 81 || !bs_is_digits_and_dots(field.start, length));
}

void bs_read_field(bs_span field, bs_size size, int64_t line, bs_emitter *out) {
    field = unmark(field);
    if (bs_span_length(field) == 0) {
        bs_emit_fault(out, line, N_("the puzzle field is empty"));
    } else if (bs_is_scientific(field)) {
        bs_emit_scientific(out, line, field);
    } else if (!may_be_notation(field, size) || !bs_read_notation(field, line, out)) {
        bs_cells cells;
        bs_field_cells(field, &cells);
        bs_emit_cells(out, line, cells.glyphs, cells.count, size);
    }
}

void bs_read_utf8_field(const char *field, bs_size size, int64_t line, bs_emitter *out) {
    bs_buffer ascii = {0};
    bs_to_ascii(&ascii, field, strlen(field));
    bs_read_field(bs_span_of(bs_buffer_text(&ascii)), size, line, out);
    out->out_of_memory |= ascii.failed;
    bs_buffer_free(&ascii);
}
