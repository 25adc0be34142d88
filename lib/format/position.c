#include "format/position.h"

#include <stdio.h>

#include "board/words.h"
#include "format/names.h"

void bs_clear_progress(bs_emitter *out) {
    memset(out->entries, 0, sizeof out->entries);
    memset(out->candidates, 0, sizeof out->candidates);
}

void bs_emit_progress(bs_emitter *out, bool candidates_bind) {
    if (out->entry.kind != BS_ENTRY_PUZZLE) {
        return;
    }
    bs_progress progress = {0};
    for (int cell = 0, count = bs_size_cell_count(out->entry.size); cell < count; cell++) {
        out->entries[cell] = out->grid[cell] ? 0 : out->entries[cell];
        out->candidates[cell] = out->grid[cell] || out->entries[cell] ? 0 : out->candidates[cell];
        progress.entries = out->entries[cell] ? out->entries : progress.entries;
        progress.candidates = out->candidates[cell] ? out->candidates : progress.candidates;
    }
    progress.candidates_bind = candidates_bind && progress.candidates;
    out->entry.progress = progress;
}

void bs_emit_candidates(bs_emitter *out, int64_t line, bs_size size) {
    for (int cell = 0; cell < bs_size_cell_count(size); cell++) {
        bs_mask marks = out->candidates[cell];
        out->grid[cell] = (uint8_t)(bs_mask_count(marks) == 1 ? bs_mask_first(marks) : 0);
        out->entries[cell] = 0;
    }
    bs_emit_puzzle(out, line, size);
    bs_emit_progress(out, true);
}

static bs_cause decode(bs_emitter *out, const bs_cells *cells, bool keeps_givens, uint8_t *values) {
    bs_cause cause;
    const bs_shape *shape = bs_emitter_shape(out, out->entry.size);
    if (!shape || cells->count != shape->cell_count) {
        snprintf(cause.text, sizeof cause.text, N_("%d cells found, %d expected"), cells->count,
                 bs_size_cell_count(out->entry.size));
        return cause;
    }
    int plain_digits = out->entry.first_symbol == BS_FROM_ZERO ? 0 : BS_MIN(shape->side, 9);
    for (int cell = 0; cell < cells->count; cell++) {
        int value = cells->glyphs[cell] - '0';
        if (value < 1 || value > plain_digits) {
            value = bs_glyph_value(cells->glyphs[cell], out->entry.first_symbol, shape->side);
        }
        if (value < 0 || (keeps_givens && value && out->grid[cell] && value != out->grid[cell])) {
            snprintf(cause.text, sizeof cause.text,
                     value < 0 ? N_("row %d, column %d: %s is not allowed")
                               : N_("row %d, column %d: %s is not the given"),
                     shape->cells[cell].row + 1, shape->cells[cell].column + 1,
                     bs_name_glyph(out, cells->glyphs[cell]).text);
            return cause;
        }
        values[cell] = (uint8_t)value;
    }
    cause.text[0] = '\0';
    return cause;
}

bs_cause bs_decode_over_givens(bs_emitter *out, const bs_cells *cells, uint8_t *values) {
    return decode(out, cells, true, values);
}

static bool is_set(bs_glyph glyph) {
    return bs_is_one_of(glyph, "1Tt");
}

static bool is_mask(const bs_emitter *out, const bs_cells *cells) {
    bool mask = cells->count == bs_size_cell_count(out->entry.size);
    for (int cell = 0; mask && cell < cells->count; cell++) {
        mask = bs_is_one_of(cells->glyphs[cell], "01TFtf");
    }
    return mask;
}

// Leaves in `values` the cells of the board that the mask calls givens. False if it does not fit.
static bool apply_mask(const bs_emitter *out, const bs_cells *mask, bool marks_open,
                       uint8_t *values) {
    bool marks_holes = true;
    for (int cell = 0; cell < mask->count; cell++) {
        marks_holes = marks_holes && is_set(mask->glyphs[cell]) == !out->grid[cell];
    }
    marks_open = marks_open || marks_holes;
    for (int cell = 0; cell < mask->count; cell++) {
        bool given = is_set(mask->glyphs[cell]) != marks_open;
        // A mask of the player's cells may leave out the empty ones.
        if (given && !out->grid[cell] && !marks_open) {
            return false;
        }
        values[cell] = given ? out->grid[cell] : 0;
    }
    return true;
}

void bs_set_givens(bs_emitter *out, const uint8_t *givens) {
    size_t count = (size_t)bs_size_cell_count(out->entry.size);
    memcpy(out->entries, out->grid, count);
    memcpy(out->grid, givens, count);
}

bool bs_part_givens(bs_emitter *out, const bs_cells *cells, bs_span name) {
    uint8_t values[BS_MAX_CELLS] = {0};
    if (is_mask(out, cells) ? !apply_mask(out, cells, bs_names_open_cells(name), values)
                            : decode(out, cells, false, values).text[0] != '\0') {
        return false;
    }
    int givens = 0;
    int filled = 0;
    int shared = 0;
    for (int cell = 0; cell < cells->count; cell++) {
        if (values[cell] && out->grid[cell] && values[cell] != out->grid[cell]) {
            return false;
        }
        givens += values[cell] != 0;
        filled += out->grid[cell] != 0;
        shared += values[cell] && out->grid[cell];
    }
    // An "original" with all the board's values and more is what the puzzle was cut from.
    if (givens > 0 && (shared < filled || filled == 0)) {
        bs_set_givens(out, values);
    }
    return givens > 0;
}

// Picks the cells that the mask sets apart from the empty ones. False if those differ.
static bool pick_by_mask(const bs_emitter *out, const bs_cells *mask, uint8_t *part) {
    const uint8_t *hole = memchr(out->grid, 0, (size_t)mask->count);
    bool open = hole && is_set(mask->glyphs[hole - out->grid]);
    for (int cell = 0; cell < mask->count; cell++) {
        bool picked = is_set(mask->glyphs[cell]) != open;
        if (picked && !out->grid[cell]) {
            return false;
        }
        part[cell] = picked ? out->grid[cell] : 0;
    }
    return true;
}

bs_split bs_split_board(bs_emitter *out, const bs_cells *cells, bs_span name, uint8_t *part) {
    if (is_mask(out, cells) ? !pick_by_mask(out, cells, part)
                            : decode(out, cells, false, part).text[0] != '\0') {
        return BS_SPLIT_NONE;
    }
    int picked = 0;
    int others = 0;
    for (int cell = 0; cell < cells->count; cell++) {
        if (part[cell] && part[cell] != out->grid[cell]) {
            return BS_SPLIT_NONE;
        }
        picked += part[cell] != 0;
        others += out->grid[cell] && !part[cell];
    }
    if (picked == 0 || others == 0) {
        return BS_SPLIT_NONE;
    }
    // A puzzle has more than a fifth of its cells given: 17 of 81.
    int too_few = cells->count / 5;
    bool clear = picked > too_few && others <= too_few && !bs_names_player(name);
    return clear ? BS_SPLIT_GIVENS : BS_SPLIT_UNCLEAR;
}

bool bs_is_solution_name(bs_span name) {
    return bs_span_is(name, "solution") || bs_span_is(name, "solutions") ||
           bs_span_is(name, "answer") || bs_span_is(name, "solved");
}

static bool is_mostly_values(const bs_emitter *out, const bs_cells *cells) {
    int side = bs_size_side(out->entry.size);
    int kept = BS_MIN(cells->count, BS_MAX_CELLS);
    int values = 0;
    for (int cell = 0; cell < kept; cell++) {
        values += bs_glyph_value(cells->glyphs[cell], out->entry.first_symbol, side) >= 0;
    }
    return 2 * values > bs_size_cell_count(out->entry.size) && 4 * values > 3 * kept;
}

void bs_check_solution(bs_emitter *out, const bs_cells *cells) {
    if (out->entry.kind != BS_ENTRY_PUZZLE) {
        return;
    }
    uint8_t values[BS_MAX_CELLS] = {0};
    bs_cause cause = bs_decode_over_givens(out, cells, values);
    const bs_shape *shape = bs_emitted_shape(out);
    bs_clash clash;
    if (cause.text[0] && is_mostly_values(out, cells)) {
        bs_emit_caveat(out, N_("the stated solution does not fit the puzzle: %s"), cause.text);
    } else if (!cause.text[0] && shape) {
        // Some files leave the givens out of the solution.
        for (int cell = 0; cell < shape->cell_count; cell++) {
            values[cell] |= out->grid[cell];
        }
        if (bs_grid_find_clash(shape, values, &clash)) {
            bs_emit_caveat(out, N_("the stated solution does not fit the puzzle: %s"),
                           bs_clash_describe(shape, &clash).text);
        }
    }
}

void bs_check_solution_field(bs_emitter *out, bs_span field) {
    bs_cells cells;
    bs_field_cells(field, &cells);
    bs_check_solution(out, &cells);
}

void bs_check_solution_after(bs_emitter *out, bs_span rest) {
    bs_span word;
    if (bs_span_length(rest) > bs_size_cell_count(out->entry.size) &&
        bs_span_next_word(&rest, " \t,;:|\"'", &word) &&
        bs_span_length(word) == bs_size_cell_count(out->entry.size) &&
        bs_span_count(word, "0._-*xX") == 0) {
        bs_check_solution_field(out, word);
    }
}
