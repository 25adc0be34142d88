// Finds the style in which a run of lines makes a grid, or says why it makes none.
#include <inttypes.h>
#include <stdio.h>

#include "board/words.h"
#include "format/loose/block.h"

static bool try_style(bs_lookahead *ahead, int start, bs_style style, bs_text_block *block) {
    bs_gather_rows(ahead, start, style, block);
    return block->fit == BS_FIT_GRID;
}

static int count_digits(const bs_row *row) {
    int count = 0;
    for (int i = 0; i < bs_row_kept(row); i++) {
        count += bs_is_digit(row->glyphs[i]) || row->glyphs[i] >= BS_NUMBER;
    }
    return count;
}

// Whether bars or commas stand in the same places in every row, and so are no empty cells.
static bool has_dividers(const bs_text_block *block) {
    uint64_t pattern = 0;
    for (int index = 0; index < block->height; index++) {
        const bs_row *row = &block->rows[index];
        bs_span text = bs_row_text(row);
        uint64_t places = 0;
        for (int i = 0; i < row->count; i++) {
            places |= (uint64_t)bs_is_one_of(row->glyphs[i], BS_BARS ",;[]\"") << i;
        }
        bool border = bs_span_count(text, "-=+*|!") == row->count && bs_span_count(text, "-=") > 0;
        if (!border && (places == 0 || (pattern && places != pattern))) {
            return false;
        }
        pattern = border ? pattern : places;
    }
    return pattern != 0;
}

// Words pass for a row only among others like them, or between ordinary rows: a title over a grid
// with a row missing must not become its first row.
static bool words_are_rows(const bs_text_block *block) {
    bool inside = false;
    int rows_with_digits = 0;
    for (int i = 0; i < block->height; i++) {
        const bs_row *row = &block->rows[i];
        bs_span text = bs_row_text(row);
        inside = inside || (i > 0 && i < block->height - 1 &&
                            (block->height > 9 || bs_is_prose(text, row->count)));
        rows_with_digits += count_digits(row) > 0;
    }
    return inside && 2 * rows_with_digits > block->height && block->gaps >> 1 == 0;
}

static bool try_symbols(bs_lookahead *ahead, int start, bool words, bs_text_block *block) {
    bs_style style = {.reading = BS_READ_SYMBOLS, .words = words};
    return try_style(ahead, start, style, block) && !has_dividers(block) &&
           (!words || (!block->unbroken && words_are_rows(block)));
}

static bool try_columns(bs_lookahead *ahead, int start, bs_text_block *block) {
    static const int pitches[] = {2, 3, 4, 1};
    bs_span text = bs_peek_text(ahead, start);
    if (bs_span_count(text, BS_BARS) < 2 || bs_span_count(text, ".-_=") > 0) {
        return false;
    }
    for (int i = 0; i < 4 * BS_COUNT(pitches); i++) {
        bs_style style = {.reading = BS_READ_COLUMNS,
                          .pitch = pitches[i / 4],
                          .framed = i % 4 < 2,
                          .hollow_rows = i % 2};
        if (try_style(ahead, start, style, block)) {
            return true;
        }
    }
    return false;
}

static bool try_cells(bs_lookahead *ahead, int start, bs_text_block *block) {
    return try_style(ahead, start, (bs_style){.reading = BS_READ_CELLS}, block) ||
           try_style(ahead, start, (bs_style){BS_READ_CELLS, .hollow_rows = true}, block) ||
           try_style(ahead, start, (bs_style){BS_READ_CELLS, .labelled = true}, block);
}

static bool has_row_without_digits(const bs_text_block *block) {
    for (int i = 0; i < block->height; i++) {
        if (count_digits(&block->rows[i]) == 0) {
            return true;
        }
    }
    return false;
}

// Tries each way of reading the lines from `start`, in the order that settles ambiguities.
static bool find_grid(bs_lookahead *ahead, int start, bs_text_block *block) {
    if (bs_span_length(bs_peek_text(ahead, start)) < BS_SHORTEST_ROW - 1) {
        return false;
    }
    if (try_columns(ahead, start, block)) {
        return true;
    }
    // In a long run, lines of dashes are more likely to part the grids than to be rows.
    bool symbols = try_symbols(ahead, start, false, block);
    return (symbols && !(block->unbroken && has_row_without_digits(block))) ||
           try_cells(ahead, start, block) || try_symbols(ahead, start, !symbols, block);
}

static bool grid_follows(bs_lookahead *ahead, bs_text_block *block) {
    bs_row row;
    int start = 1;
    for (const bs_line *line; start < 8 && (line = bs_peek_line(ahead, start)); start++) {
        if (bs_span_length(line->text) > BS_WIDEST_ROW ||
            bs_row_from_cells(line->text, &row) >= BS_LINE_PROSE) {
            break;
        }
    }
    return find_grid(ahead, start, block);
}

// Whether rows that make no grid were meant to, rather than being a date or a list of numbers.
static bool is_broken_grid(const bs_emitter *out, const bs_text_block *block) {
    int kept = BS_MIN(block->row_count, BS_MIN(block->height, BS_MAX_SIDE));
    int matching = 0;
    int symbols = 0;
    for (int i = 0; i < kept; i++) {
        const bs_row *row = &block->rows[i];
        matching += row->count == block->width;
        for (int cell = 0; cell < row->count; cell++) {
            symbols += bs_label_rank(row->glyphs[cell]) > 0;
        }
    }
    if (symbols == 0 || (kept == 1 && bs_row_is_labels(&block->rows[0]))) {
        return false;
    }
    bool familiar = block->width == 9 || block->width == bs_size_side(out->last_size) ||
                    (block->rows[0].bars >> 1 && block->width >= 6) || block->width >= 16;
    return matching >= 3 || (kept >= 4 && block->width >= 6) || (familiar && matching == kept);
}

static void report(bs_emitter *out, const bs_text_block *block, int64_t last_line) {
    bs_size size;
    int64_t line = block->lines[0];
    int rows = block->row_count;
    if (block->fit == BS_FIT_ODD_ROW) {
        bool long_row = block->height > block->width && block->odd_row / 3 == 2;
        bs_emit_fault(out, block->lines[block->odd_row], N_("row %d: %d cells found, %d expected"),
                      block->odd_row + 1, block->rows[block->odd_row].count,
                      long_row ? block->height : block->width);
    } else if (block->fit == BS_FIT_UNCLEAR) {
        bs_emit_fault(
            out, line,
            N_("an empty row may belong to the grid or not; delete the one that does not"));
    } else if (!bs_size_of_side(block->height, &size)) {
        bs_emit_fault(out, line, N_("%d rows of %d cells make no board"), rows, block->width);
    } else {
        bs_cause cause;
        snprintf(cause.text, sizeof cause.text,
                 block->ends_input
                     ? NP_("the file ends after line %" PRId64 "; %d row found, %d expected",
                           "the file ends after line %" PRId64 "; %d rows found, %d expected", rows)
                     : NP_("the grid ends after line %" PRId64 "; %d row found, %d expected",
                           "the grid ends after line %" PRId64 "; %d rows found, %d expected",
                           rows),
                 last_line, rows, block->height);
        bs_emit_fault(out, line,
                      rows > block->height + 1 ? N_("%s; put a blank line between grids") : "%s",
                      cause.text);
    }
}

// Gathers the rows in the style that explains best why they are no grid.
static void gather_broken(bs_lookahead *ahead, bs_text_block *block) {
    bs_style cells = {BS_READ_CELLS, .measure_faults = true};
    bs_style hollow = {BS_READ_CELLS, .measure_faults = true, .hollow_rows = true};
    bs_style blanks = {BS_READ_COLUMNS, .measure_faults = true, .hollow_rows = true, .framed = true,
                       .pitch = 2};
    bs_gather_rows(ahead, 0, hollow, block);
    if (block->fit != BS_FIT_ODD_HEIGHT) {
        return;
    }
    bs_gather_rows(ahead, 0, blanks, block);
    int blank_lines = block->line_count;
    bs_gather_rows(ahead, 0, cells, block);
    if (block->fit == BS_FIT_ODD_HEIGHT && blank_lines >= block->line_count) {
        bs_gather_rows(ahead, 0, blanks, block);
    }
}

static bs_match read_broken(bs_lookahead *ahead, bs_text_block *block, bs_line_kind kind,
                            bs_emitter *out) {
    bs_span text = bs_peek_text(ahead, 0);
    if (kind < BS_LINE_HOLLOW && bs_span_count(text, BS_BARS) < 2) {
        return BS_MATCH_NOTHING;
    }
    gather_broken(ahead, block);
    if (block->row_count == 0 || block->lines[0] != bs_peek_line(ahead, 0)->number ||
        (kind == BS_LINE_HOLLOW && block->fit != BS_FIT_UNCLEAR)) {
        return BS_MATCH_NOTHING;
    }
    // A date or a number over a grid is its title.
    if (block->rows[0].count != block->width || bs_is_comment(text)) {
        if (grid_follows(ahead, block)) {
            return BS_MATCH_NOTHING;
        }
        gather_broken(ahead, block);
    }
    bool date_or_ratings =
        block->row_count == 1 && bs_span_count(text, "/:-") > 0 && bs_span_count(text, "|") == 0;
    if (date_or_ratings || !is_broken_grid(out, block)) {
        return BS_MATCH_NOTHING;
    }
    report(out, block, bs_peek_line(ahead, block->line_count - 1)->number);
    bs_drop_lines(ahead, block->line_count);
    return BS_MATCH_ENTRY;
}

// With no end in sight, a clash is the only sign that a row is missing somewhere.
static void check_in_step(bs_emitter *out) {
    const bs_shape *shape = bs_emitter_shape(out, out->entry.size);
    bs_clash clash;
    if (shape && bs_grid_find_clash(shape, out->grid, &clash)) {
        bs_emit_fault(out, out->entry.line,
                      N_("%s, so the rows may be out of step; put a blank line between grids"),
                      bs_clash_describe(shape, &clash).text);
    }
}

bs_match bs_read_grid(bs_lookahead *ahead, bs_text_block *block, bs_size title, bs_emitter *out) {
    bs_span text = bs_peek_text(ahead, 0);
    if (bs_span_length(text) > BS_WIDEST_ROW) {
        return BS_MATCH_NOTHING;
    }
    bs_row first;
    bs_line_kind kind = bs_row_from_cells(text, &first);
    if (kind == BS_LINE_BLANK ||
        (kind == BS_LINE_CELLS && bs_row_is_labels(&first) && grid_follows(ahead, block))) {
        return BS_MATCH_NOTHING;
    }
    if (!bs_gather_spreadsheet(ahead, bs_size_frame(out->options.size), block) &&
        !find_grid(ahead, 0, block)) {
        bs_match broken = read_broken(ahead, block, kind, out);
        return broken == BS_MATCH_NOTHING && kind >= BS_LINE_HOLLOW ? BS_MATCH_STRAY : broken;
    }
    bs_emit_block(out, block, title);
    if (block->endless && out->entry.kind == BS_ENTRY_PUZZLE) {
        check_in_step(out);
    }
    bs_drop_lines(ahead, block->line_count);
    return BS_MATCH_ENTRY;
}
