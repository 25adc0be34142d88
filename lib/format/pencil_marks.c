#include "format/pencil_marks.h"

#include "format/position.h"

enum {
    SIDE = 9, // at most
    CELLS = SIDE * SIDE,
    LONGEST_GAP = 3,    // borders and blank lines between two rows
    FEWEST_OPEN = 4,    // cells with several marks; fewer are slips in a grid of values
    MOST_MARKS = 4,     // forum marks on one cell
    LONGEST_REMARK = 8, // lines between a puzzle and its pencil marks
};

#define SEPARATORS " \t,;:" BS_BARS

bool bs_read_candidate_string(bs_span word, int64_t line, bs_emitter *out) {
    if (bs_span_length(word) != CELLS * SIDE || bs_size_side(out->options.size) > SIDE) {
        return false;
    }
    int in_place = 0;
    int misplaced = 0;
    int bad = -1;
    bs_clear_progress(out);
    for (int at = CELLS * SIDE - 1; at >= 0; at--) {
        if (word.start[at] == '1' + at % SIDE) {
            out->candidates[at / SIDE] |= bs_mask_of(1 + at % SIDE);
            in_place++;
        } else if (!bs_is_one_of(word.start[at], ".0_-*")) {
            misplaced++;
            bad = at;
        }
    }
    // On a 27x27, a value is in such a place only by chance.
    if (in_place < CELLS || in_place < 2 * misplaced) {
        return false;
    }
    int cell = 0;
    while (cell < CELLS && out->candidates[cell]) {
        cell++;
    }
    if (bad >= 0) {
        bs_emit_fault(out, line,
                      N_("row %d, column %d: '%c' is not allowed in the place of candidate %d"),
                      bad / CELLS + 1, bad / SIDE % SIDE + 1, word.start[bad], bad % SIDE + 1);
    } else if (cell < CELLS) {
        bs_emit_fault(out, line, N_("row %d, column %d has no candidate"), cell / SIDE + 1,
                      cell % SIDE + 1);
    } else {
        bs_emit_candidates(out, line, BS_SIZE_9X9);
    }
    return true;
}

// A cell as nine characters, each candidate in its own place: "12.4....9". 0 for other text.
static bs_mask placed_marks(const char *text) {
    bs_mask marks = 0;
    for (int at = 0; at < SIDE; at++) {
        if (text[at] == '1' + at) {
            marks |= bs_mask_of(1 + at);
        } else if (text[at] != '.' && text[at] != '0') {
            return 0;
        }
    }
    return marks;
}

bool bs_read_candidate_lines(bs_lookahead *ahead, bs_emitter *out) {
    for (int row = 0; row < SIDE; row++) {
        bs_span text = bs_peek_text(ahead, row);
        if (bs_span_length(text) != CELLS) {
            return false;
        }
        for (int column = 0; column < SIDE; column++, text.start += SIDE) {
            if (!(out->candidates[row * SIDE + column] = placed_marks(text.start))) {
                return false;
            }
        }
    }
    bs_emit_candidates(out, bs_peek_line(ahead, 0)->number, BS_SIZE_9X9);
    bs_drop_lines(ahead, SIDE);
    return true;
}

struct row {
    int count;
    int open;     // cells with several marks
    int unsorted; // cells whose digits do not ascend
    int words;    // of letters, as in a sentence
    int box;      // cells before the first inner border, or 0
    bs_span bad;  // a word with a digit that is no cell
    int bad_column;
    bs_mask cells[CELLS + 1];
};

// Digits that do not repeat, among marks such as '*', '#', 'a' or brackets: "*35", "12-4".
static bool read_cell(bs_span word, bs_mask *cell) {
    int marks = 0;
    *cell = bs_span_length(word) == SIDE ? placed_marks(word.start) : 0;
    if (*cell) {
        return true;
    }
    for (const char *at = word.start; at < word.end; at++) {
        if (*at == '0' || *at == '.' || (bs_is_digit(*at) && *cell & bs_mask_of(*at - '0'))) {
            return bs_span_length(word) == 1;
        }
        *cell |= bs_is_digit(*at) ? bs_mask_of(*at - '0') : 0;
        marks += !bs_is_digit(*at);
    }
    return marks <= MOST_MARKS;
}

static bool is_unsorted(bs_span word) {
    for (const char *at = word.start + 1; at < word.end; at++) {
        if (*at >= '1' && *at < at[-1] && bs_is_digit(at[-1])) {
            return true;
        }
    }
    return false;
}

// Takes off a label before the frame and a remark after it.
static bs_span inside_frame(bs_span line) {
    line = bs_span_trim(line, " \t>");
    const char *first = strpbrk(line.start, BS_BARS);
    if (!first || first - line.start > 4 || bs_span_count(line, BS_BARS) < 3) {
        return line;
    }
    const char *last = line.end - 1;
    while (!bs_is_one_of(*last, BS_BARS)) {
        last--;
    }
    return (bs_span){first + 1, bs_span_count(line, BS_BARS) > 3 ? last : line.end};
}

static void read_row(bs_span line, struct row *row) {
    row->count = row->open = row->unsorted = row->words = row->box = 0;
    row->bad = (bs_span){0};
    bs_span rest = inside_frame(line);
    const char *bar = strpbrk(rest.start, BS_BARS);
    for (bs_span word; row->count <= CELLS && bs_span_next_word(&rest, SEPARATORS, &word);) {
        bs_mask *cell = &row->cells[row->count];
        bool good = read_cell(word, cell);
        if (!good && !row->bad.start) {
            row->bad = word;
            row->bad_column = row->count;
        }
        row->box = !row->box && bar && word.start > bar ? row->count : row->box;
        row->open += good && bs_mask_count(*cell) > 1;
        row->unsorted += is_unsorted(word);
        row->words += bs_span_length(word) > 1 && bs_is_letter(word.start[0]) &&
                      bs_is_letter(word.start[1]) && bs_span_count(word, BS_DIGITS) == 0;
        // A mark may stand apart from its cell.
        row->count += !good || *cell || *word.start == '.' || *word.start == '0';
    }
}

static bool is_border(bs_span line) {
    return bs_span_only(line, "-=_~+*.'> \t:" BS_BARS) && bs_span_count(line, "-=_~") >= 3;
}

static bool is_labels(const struct row *row) {
    for (int i = 0; i < row->count; i++) {
        if (i >= SIDE || row->cells[i] != bs_mask_of(i + 1)) {
            return false;
        }
    }
    return row->count > 0 && !row->bad.start;
}

struct grid {
    int side;
    int rows;
    int open;
    int unsorted;
    bs_mask used;  // by all cells
    int box;       // columns, where borders show them
    int first;     // row's index in the lookahead
    int end;       // index after the last row
    int odd_row;   // the first that is wrong, or -1
    int odd_index; // in the lookahead
    bs_mask cells[CELLS];
};

static void add_row(struct grid *grid, const struct row *row, int index) {
    if (grid->rows == 0) {
        grid->first = index;
        grid->box = row->box;
    }
    if (grid->odd_row < 0 && (row->count != grid->side || row->bad.start)) {
        grid->odd_row = grid->rows;
        grid->odd_index = index;
    }
    for (int i = 0; i < BS_MIN(row->count, grid->side) && grid->rows < grid->side; i++) {
        grid->cells[grid->rows * grid->side + i] = row->cells[i];
        grid->used |= row->cells[i];
    }
    grid->rows++;
    grid->open += row->open;
    grid->unsorted += row->unsorted;
    grid->end = index + 1;
}

// Gathers the rows from line `start`, or all 81 cells from that line.
static void gather(bs_lookahead *ahead, int start, bool labelled, struct grid *grid) {
    *grid = (struct grid){.odd_row = -1, .end = start};
    for (int index = start; index <= grid->end + LONGEST_GAP && grid->rows <= SIDE; index++) {
        const bs_line *line = bs_peek_line(ahead, index);
        struct row row;
        if (!line || bs_span_length(line->text) > BS_WIDEST_ROW || bs_is_comment(line->text)) {
            return;
        }
        if (is_border(line->text) || (index > start && bs_span_only(line->text, " \t>|"))) {
            if (grid->rows > 0 && grid->rows == grid->side) {
                return;
            }
            continue;
        }
        read_row(line->text, &row);
        if (grid->rows == 0 && row.count == CELLS && !row.bad.start) {
            *grid = (struct grid){SIDE,         SIDE,           row.open,
                                  row.unsorted, .first = index, .end = index + 1,
                                  .odd_row = -1};
            memcpy(grid->cells, row.cells, sizeof grid->cells);
            return;
        }
        if (grid->rows == 0 && labelled && is_labels(&row)) {
            labelled = false;
            continue;
        }
        if (grid->rows == 0) {
            bool small = row.count == 4 || row.count == 6 ||
                         (row.count == 8 && row.box != 3 && row.box != 2);
            grid->side = small ? row.count : SIDE;
        }
        bool like_a_row = row.count >= BS_MAX(grid->side - 2, 4) && row.count <= grid->side + 1 &&
                          (!row.bad.start || row.open >= 3) && row.words < 3 &&
                          !(grid->rows == grid->side && row.open == 0);
        if (!like_a_row) {
            return;
        }
        add_row(grid, &row, index);
    }
}

static bool is_whole(const struct grid *grid) {
    return grid->rows == grid->side && grid->odd_row < 0 && grid->open >= FEWEST_OPEN &&
           grid->used <= bs_mask_all(grid->side);
}

// In pencil marks the digits ascend, and a row or column has a place for each value and solves none
// twice. A player may slip a few times; a table of other numbers does so all over. Nor are
// pencil marks ever all pairs.
static bool is_table(const struct grid *grid) {
    int side = grid->side;
    int slips = grid->unsorted;
    bool all_pairs = true;
    for (int line = 0; line < 2 * side; line++) {
        bs_mask possible = 0;
        bs_mask solved = 0;
        for (int i = 0; i < side; i++) {
            bs_mask marks = grid->cells[line < side ? line * side + i : i * side + line - side];
            bs_mask value = bs_mask_count(marks) == 1 ? marks : 0;
            slips += (solved & value) != 0;
            solved |= value;
            all_pairs &= bs_mask_count(marks) == 2;
            // A cell with no marks could hold anything.
            possible |= marks ? marks : bs_mask_all(side);
        }
        slips += side - bs_mask_count(possible);
    }
    return all_pairs || slips > side / 2;
}

// A line of 1 to 9 over the grid is its labels, unless it is needed as a row.
static bool find_grid(bs_lookahead *ahead, int start, struct grid *grid) {
    gather(ahead, start, true, grid);
    if (grid->rows == grid->side - 1 && grid->open >= FEWEST_OPEN) {
        gather(ahead, start, false, grid);
    }
    return is_whole(grid);
}

static void report(bs_lookahead *ahead, const struct grid *grid, bs_emitter *out) {
    const bs_line *line = bs_peek_line(ahead, grid->odd_row < 0 ? grid->first : grid->odd_index);
    struct row row;
    read_row(line->text, &row);
    if (grid->odd_row < 0) {
        bs_emit_fault(out, line->number, N_("a grid of pencil marks: %d rows found, %d expected"),
                      grid->rows, grid->side);
    } else if (row.bad.start) {
        bs_emit_fault(out, line->number,
                      N_("row %d, column %d: %s is not allowed among pencil marks"),
                      grid->odd_row + 1, row.bad_column + 1, bs_quote(row.bad).text);
    } else {
        bs_emit_fault(out, line->number, N_("row %d: %d cells found, %d expected"),
                      grid->odd_row + 1, row.count, grid->side);
    }
}

bool bs_read_pencil_grid(bs_lookahead *ahead, bs_emitter *out) {
    struct grid grid;
    bs_size size;
    if (find_grid(ahead, 0, &grid) && bs_size_of_side(grid.side, &size)) {
        if (grid.box == size.box_rows) {
            size = (bs_size){size.box_columns, size.box_rows, BS_CLASSIC};
        }
        memcpy(out->candidates, grid.cells, sizeof grid.cells);
        bs_emit_candidates(out, bs_peek_line(ahead, grid.first)->number, size);
        if (out->entry.kind == BS_ENTRY_PUZZLE && is_table(&grid)) {
            bs_emit_caveat(out,
                           N_("a table of numbers, not pencil marks: all are pairs, their digits "
                              "are out of order, or rows and columns lack or repeat values"));
        }
    } else if (grid.side == SIDE && grid.rows > SIDE / 2 && grid.open >= 2 * grid.rows &&
               (grid.rows <= SIDE || grid.odd_row != 0)) {
        report(ahead, &grid, out);
    } else {
        return false;
    }
    bs_drop_lines(ahead, grid.end);
    return true;
}

void bs_refuse_table(bs_emitter *out) {
    if (out->entry.kind == BS_ENTRY_PUZZLE && out->entry.cause) {
        out->entry = (bs_entry){BS_ENTRY_MALFORMED, out->entry.line, .cause = out->entry.cause};
    }
}

void bs_add_pencil_grid(bs_lookahead *ahead, bs_emitter *out) {
    int count = bs_size_cell_count(out->entry.size);
    struct grid grid = {0};
    for (int start = 0; !find_grid(ahead, start, &grid); start++) {
        // An .sdk file's [PencilMarks] has no values.
        if (start == LONGEST_REMARK || grid.rows > 1 ||
            bs_span_starts(bs_peek_text(ahead, start), "[")) {
            return;
        }
    }
    bool fits = grid.side * grid.side == count;
    for (int cell = 0; fits && cell < count; cell++) {
        bs_mask marks = grid.cells[cell];
        fits = !out->grid[cell] || marks == bs_mask_of(out->grid[cell]);
        out->entries[cell] = (uint8_t)(bs_mask_count(marks) == 1 ? bs_mask_first(marks) : 0);
        out->candidates[cell] = marks;
    }
    if (fits) {
        bs_emit_progress(out, false);
    }
}
