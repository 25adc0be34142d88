// CSV: finding the header and its puzzle column, and cutting rows into fields.
#include "format/formats.h"
#include "format/loose/words.h"
#include "format/names.h"
#include "format/position.h"
#include "format/variant.h"

enum { LONGEST_NAME = 40, MOST_ROW_LINES = 64, NO_COLUMN = -1 };

struct fields {
    bs_span rest;
    char separator;
    bool ended;
    bool quote_is_open;
};

// Gives the next field without its quotes. A doubled quote inside stays doubled.
static bool next_field(struct fields *fields, bs_span *field) {
    if (fields->ended) {
        return false;
    }
    const char *at = fields->rest.start;
    const char *end = fields->rest.end;
    while (at < end && *at == ' ') {
        at++;
    }
    if (at < end && *at == '"') {
        for (bool open = false; at < end && (open || *at != fields->separator); at++) {
            open ^= *at == '"';
            fields->quote_is_open = open;
        }
    } else {
        const char *separator = memchr(at, fields->separator, (size_t)(end - at));
        at = separator ? separator : end;
    }
    *field = bs_span_trim((bs_span){fields->rest.start, at}, " \"");
    fields->ended = at == end;
    fields->rest.start = at + !fields->ended;
    return true;
}

// The column that is most surely the puzzle, if the line is a header.
static int find_puzzle_column(bs_span line, char separator) {
    struct fields fields = {.rest = line, .separator = separator};
    int best = NO_COLUMN;
    int best_rank = 0;
    int names = 0;
    bs_span name;
    for (int column = 0; next_field(&fields, &name); column++) {
        if (bs_span_length(name) > LONGEST_NAME || bs_looks_like_puzzle(name) ||
            strncmp(name.start, "INSERT INTO ", strlen("INSERT INTO ")) == 0) {
            return NO_COLUMN;
        }
        int rank = bs_puzzle_name_rank(name);
        best = rank > best_rank ? column : best;
        best_rank = rank > best_rank ? rank : best_rank;
        names += bs_span_length(name) > 0;
    }
    return names >= 2 ? best : NO_COLUMN;
}

// A title such as "Sudoku, by A. Setter" is no header: the lines under it must look like rows.
static bool rows_follow(bs_lookahead *ahead, char separator, int column) {
    enum { SAMPLE = 4, SHORTEST_PUZZLE = 10 }; // as short as a spreadsheet can make one
    for (int index = 1; index <= SAMPLE; index++) {
        bs_span line = bs_peek_text(ahead, index);
        struct fields fields = {.rest = line, .separator = separator};
        bs_span field = {0};
        bool present = true;
        for (int i = 0; present && i <= column; i++) {
            present = next_field(&fields, &field);
        }
        int cells = present ? bs_span_count(field, "0123456789._*xX") : 0;
        if (cells >= (fields.quote_is_open ? BS_SHORTEST_ROW : SHORTEST_PUZZLE) &&
            (column > 0 || !fields.ended || fields.quote_is_open) &&
            (separator != '|' || !bs_span_count(field, " "))) {
            return true;
        }
        if (bs_span_length(line) > BS_WIDEST_ROW) {
            break;
        }
    }
    return false;
}

static bool read_header(bs_csv *csv, bs_lookahead *ahead) {
    bs_span line = bs_peek_text(ahead, 0);
    for (const char *separator = ",;\t|"; *separator; separator++) {
        int column = find_puzzle_column(line, *separator);
        if (column != NO_COLUMN && rows_follow(ahead, *separator, column)) {
            csv->separator = *separator;
            csv->puzzle_column = column;
            bs_buffer_truncate(&csv->header, 0);
            for (const char *at = line.start; at < line.end; at++) {
                bs_buffer_putc(&csv->header, bs_is_letter(*at) ? 'a' + bs_letter_index(*at) : *at);
            }
            return true;
        }
    }
    return false;
}

static bool leaves_quote_open(bs_span row, char separator) {
    struct fields fields = {.rest = row, .separator = separator};
    for (bs_span field; next_field(&fields, &field);) {
    }
    return fields.quote_is_open;
}

// Returns how many lines the row has. A stray quote must not swallow the rows after it, so a row
// never takes in a second line with a puzzle.
static int join_lines(bs_csv *csv, bs_lookahead *ahead, bs_span *row) {
    *row = bs_peek_text(ahead, 0);
    if (!strchr(row->start, '"') || !leaves_quote_open(*row, csv->separator)) {
        return 1;
    }
    bs_buffer_truncate(&csv->joined, 0);
    int puzzles = 0;
    for (int count = 0; count < MOST_ROW_LINES && csv->joined.length < BS_LONGEST_LINE;) {
        const bs_line *line = bs_peek_line(ahead, count++);
        if (!line || (puzzles += bs_find_puzzle_word(line->text, " \t,;|\"") > 0) > 1) {
            break;
        }
        bs_buffer_printf(&csv->joined, "%s ", line->text.start);
        bs_span joined = bs_span_of(bs_buffer_text(&csv->joined));
        if (!leaves_quote_open(joined, csv->separator)) {
            *row = joined;
            return count;
        }
    }
    return 1;
}

struct column {
    bs_span name;
    bs_span value;
};

// Shorter values under such names are counts and dates.
static bool holds_givens(struct column column) {
    return bs_span_length(column.value) >= 16 && bs_names_givens(column.name) &&
           !bs_names_solution(column.name) &&
           (bs_looks_like_puzzle(column.value) || bs_span_only(column.value, BS_DIGITS ".,[] "));
}

static void take_givens(struct column puzzle, struct column givens, bs_emitter *out) {
    if (out->entry.kind != BS_ENTRY_PUZZLE ||
        bs_span_length(givens.value) < bs_size_cell_count(out->entry.size)) {
        return;
    }
    bs_cells cells;
    bs_field_cells(givens.value, &cells);
    bs_clear_progress(out);
    if (bs_part_givens(out, &cells, givens.name)) {
        bs_emit_progress(out, false);
    } else if (bs_names_board(puzzle.name)) {
        bs_emit_fault(out, out->entry.line, N_("the givens in %s do not fit the board"),
                      bs_quote(givens.name).text);
    }
}

struct size_columns {
    bs_span size, regions, cages, layout;
};

static void note_size_column(struct size_columns *found, struct column column) {
    bs_span value = bs_span_is(column.value, "-") ? bs_span_of("") : column.value;
    found->size = bs_span_is(column.name, "size") ? value : found->size;
    found->regions = bs_span_is(column.name, "regions") ? value : found->regions;
    found->cages = bs_span_is(column.name, "cages") ? value : found->cages;
    found->layout = bs_span_is(column.name, "layout") ? value : found->layout;
}

// False after a fault.
static bool read_size_columns(const struct size_columns *found, int64_t line, bs_size *size,
                              bs_emitter *out) {
    if (!bs_read_size_field(found->size, line, size, out)) {
        return false;
    }
    if (out->stated_layout.length == 0) {
        bs_state_layout_field(out, found->layout);
    }
    if (out->stated_layout.length == 0) {
        bs_state_layout_field(out, found->regions);
        bs_state_cages_field(out, found->cages);
    }
    return true;
}

static void read_row(const bs_csv *csv, bs_span row, int64_t line, bs_emitter *out) {
    struct fields names = {bs_span_of(bs_buffer_text(&csv->header)), .separator = csv->separator};
    struct fields values = {.rest = row, .separator = csv->separator};
    const bs_span empty = bs_span_of("");
    bs_span solution = empty;
    struct size_columns sizing = {empty, empty, empty, empty};
    struct column puzzle = {empty, empty};
    struct column givens = {0};
    bs_span name;
    bs_span value;
    for (int column = 0; next_field(&names, &name) && next_field(&values, &value); column++) {
        if (column == csv->puzzle_column) {
            puzzle = (struct column){name, value};
        } else if (!bs_span_is(value, "null") &&
                   !bs_span_is(value, "\\n")) { // as SQL tools write it
            note_size_column(&sizing, (struct column){name, value});
            solution = bs_is_solution_name(name) ? value : solution;
            givens =
                holds_givens((struct column){name, value}) ? (struct column){name, value} : givens;
            bs_emit_field(out, name, value);
        }
    }
    bs_size size;
    if (!read_size_columns(&sizing, line, &size, out)) {
        return;
    }
    bs_read_field(puzzle.value, size, line, out);
    take_givens(puzzle, givens, out);
    if (bs_span_length(solution) > 0) {
        bs_check_solution_field(out, solution);
    }
}

bool bs_read_csv(bs_csv *csv, bs_lookahead *ahead, bs_emitter *out) {
    const bs_line *line = bs_peek_line(ahead, 0);
    if (!strpbrk(line->text.start, ",;\t|\"") || bs_is_comment(line->text)) {
        return false;
    }
    int line_count = 1;
    if (!read_header(csv, ahead)) {
        if (!csv->separator ||
            (!strchr(line->text.start, csv->separator) && *line->text.start != '"')) {
            return false;
        }
        bs_span row;
        line_count = join_lines(csv, ahead, &row);
        bool empty = bs_span_only(row, " \t,;|\"-:");
        if (!empty && find_puzzle_column(row, csv->separator) == NO_COLUMN) {
            read_row(csv, row, line->number, out);
        }
    }
    out->out_of_memory |= csv->header.failed || csv->joined.failed;
    bs_drop_lines(ahead, line_count);
    return true;
}

void bs_csv_free(bs_csv *csv) {
    bs_buffer_free(&csv->header);
    bs_buffer_free(&csv->joined);
}
