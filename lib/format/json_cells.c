#include "format/json_cells.h"

#include "format/formats.h"
#include "format/loose/words.h"
#include "format/source_code.h"

// In bytes of UTF-8, except that an escape counts as one.
static int string_length(bs_span value) {
    bs_span text = bs_json_bare(value);
    int length = 0;
    for (const char *at = text.start; at < text.end; length++) {
        at += *at != '\\' ? 1 : at[1] == 'u' ? 6 : 2;
    }
    return length;
}

static bool is_cell(bs_span value) {
    return bs_json_is_number(value) || bs_json_is_null(value) ||
           (bs_json_is_string(value) && string_length(value) <= 2);
}

// One word in the first place is a bad cell, and must not hide the grid.
static bool starts_with_cells(bs_span array) {
    bs_json_items item = bs_json_open(array);
    if (item.keyed || !bs_json_next(&item)) {
        return false;
    }
    return is_cell(item.value) ||
           (bs_json_is_string(item.value) && bs_json_next(&item) && is_cell(item.value));
}

// Sixteen cells with nothing above 4 are a puzzle, not a row.
static bool is_list_of_4x4(bs_span value) {
    BS_JSON_EACH (row, value) {
        if (!bs_json_is_string(row.value) || !bs_span_only(bs_json_bare(row.value), "01234._-*x")) {
            return false;
        }
    }
    return string_length(bs_json_first(value)) == 16;
}

bool bs_json_is_grid(bs_span value) {
    if (!bs_json_is_array(value)) {
        return false;
    }
    bs_span first = bs_json_first(value);
    if (bs_json_is_array(first)) {
        int width = starts_with_cells(first) ? bs_json_count(first) : 0;
        return width >= BS_SHORTEST_ROW && width <= BS_MAX_SIDE;
    }
    if (bs_json_is_string(first) && !starts_with_cells(value)) {
        int width = string_length(first);
        return width <= BS_MAX_SIDE && !is_list_of_4x4(value) &&
               bs_json_count(value) >= BS_SHORTEST_ROW &&
               bs_span_count(bs_json_bare(first), BS_DIGITS "._-*") >= width / 2;
    }
    return starts_with_cells(value) && bs_json_count(value) >= 16;
}

bool bs_json_is_line(bs_span value) {
    return bs_json_is_string(value) &&
           (bs_looks_like_puzzle(bs_json_bare(value)) || bs_is_hodoku(bs_json_bare(value)));
}

static bs_glyph glyph_of_cell(bs_span cell) {
    bs_span text = bs_json_bare(cell);
    int length = bs_span_length(text);
    if (length == 0 || bs_json_is_null(cell)) {
        return BS_BLANK;
    }
    if (length == 1) {
        return (bs_glyph)*text.start;
    }
    if (bs_is_missing(text) && !bs_json_is_string(cell)) {
        return BS_MISSING;
    }
    int number = bs_json_whole(cell);
    return number >= 0 && number < BS_LARGE_NUMBER ? bs_glyph_of_number(number) : BS_OTHER;
}

static void add_cell(bs_cells *cells, bs_span cell, bool is_mask, bs_emitter *out) {
    bs_glyph glyph = is_mask && bs_span_is(cell, "true")    ? '1'
                     : is_mask && bs_span_is(cell, "false") ? '0'
                                                            : glyph_of_cell(cell);
    bs_note_glyph(out, glyph, bs_json_bare(cell));
    bs_cells_add(cells, glyph);
}

static void add_row(bs_cells *cells, bs_span row, bool is_mask, bs_emitter *out) {
    bs_span text = bs_json_bare(row);
    for (const char *at = text.start; bs_json_is_string(row) && at < text.end; at++) {
        bs_cells_add(cells, (unsigned char)*at < BS_OTHER ? (bs_glyph)*at : BS_OTHER);
    }
    BS_JSON_EACH (cell, row) {
        add_cell(cells, cell.value, is_mask, out);
    }
}

static bool has_rows(bs_span grid) {
    bs_span first = bs_json_first(grid);
    return bs_json_is_array(first) || (bs_json_is_string(first) && !starts_with_cells(grid));
}

static void gather(bs_span grid, bool is_mask, bs_cells *cells, bs_emitter *out) {
    cells->count = 0;
    if (!has_rows(grid)) {
        add_row(cells, grid, is_mask, out);
        return;
    }
    BS_JSON_EACH (row, grid) {
        add_row(cells, row.value, is_mask, out);
    }
}

static int row_length(bs_span row) {
    return bs_json_is_string(row) ? bs_span_length(bs_json_bare(row)) : bs_json_count(row);
}

// False after a fault.
static bool check_rows(bs_span grid, int rows, int64_t line, bs_emitter *out) {
    int width = row_length(bs_json_first(grid));
    bs_json_items row = bs_json_open(grid);
    bs_json_next(&row);
    if (bs_json_next(&row) && width != rows && width == row_length(row.value)) {
        bs_emit_fault(out, line, N_("%d rows found, %d expected"), rows, width);
        return false;
    }
    row = bs_json_open(grid);
    for (int number = 1; bs_json_next(&row); number++) {
        int length = row_length(row.value);
        if (length != rows) {
            bs_emit_fault(out, line, N_("row %d: %d cells found, %d expected"), number, length,
                          rows);
            return false;
        }
    }
    return true;
}

static void read_array(bs_span grid, bs_size size, int64_t line, bs_emitter *out) {
    int rows = has_rows(grid) ? bs_json_count(grid) : 0;
    if (rows == 0 || check_rows(grid, rows, line, out)) {
        bs_cells cells;
        gather(grid, false, &cells, out);
        bs_size shown;
        bool rows_show_size = !bs_size_is_set(size) && bs_size_of_side(rows, &shown);
        bs_emit_cells(out, line, cells.glyphs, cells.count, rows_show_size ? shown : size);
    }
}

void bs_json_read_grid(bs_span value, bs_size size, int64_t line, bs_emitter *out) {
    if (bs_json_is_string(value)) {
        bs_buffer text = {0};
        bs_json_unescape(&text, value);
        bs_read_utf8_field(bs_buffer_text(&text), size, line, out);
        out->out_of_memory |= text.failed;
        bs_buffer_free(&text);
    } else if (!bs_json_is_array(value) || bs_json_is_blank(value)) {
        bs_emit_fault(out, line, N_("the \"puzzle\" is neither text nor an array of cells"));
    } else {
        read_array(value, size, line, out);
    }
}

void bs_json_cells(bs_span value, bs_cells *cells, bs_emitter *out) {
    out->stray = out->missing = (bs_name){0};
    if (!bs_json_is_string(value)) {
        gather(value, true, cells, out);
        return;
    }
    bs_buffer text = {0};
    bs_buffer ascii = {0};
    bs_json_unescape(&text, value);
    bs_to_ascii(&ascii, bs_buffer_text(&text), text.length);
    bs_field_cells(bs_span_of(bs_buffer_text(&ascii)), cells);
    out->out_of_memory |= text.failed || ascii.failed;
    bs_buffer_free(&text);
    bs_buffer_free(&ascii);
}

static bool add_mark(bs_glyph glyph, const bs_emitter *out, bs_mask *marks) {
    int value = bs_glyph_value(glyph, out->entry.first_symbol, bs_size_side(out->entry.size));
    *marks |= value > 0 ? bs_mask_of(value) : 0;
    // Dots and the like may hold the places of absent marks, but a cross says something else.
    return value > 0 || (value == 0 && !bs_is_one_of(glyph, "xX*"));
}

bool bs_json_marks(bs_span value, const bs_emitter *out, bs_mask *marks) {
    bool allowed = bs_json_is_string(value) || bs_json_is_array(value) || bs_json_is_blank(value);
    bs_span text = bs_json_bare(value);
    for (const char *at = text.start; bs_json_is_string(value) && at < text.end; at++) {
        allowed &= add_mark((unsigned char)*at < BS_OTHER ? (bs_glyph)*at : BS_OTHER, out, marks);
    }
    BS_JSON_EACH (mark, value) {
        allowed &= add_mark(glyph_of_cell(mark.value), out, marks);
    }
    return allowed;
}
