#include "format/writer.h"

#include "board/edges.h"
#include "board/words.h"
#include "format/drawing.h"

static void write_cells(bs_buffer *out, bs_size size, const uint8_t *grid, char empty,
                        bs_first_symbol first) {
    int cell_count = bs_size_cell_count(size);
    char *text = bs_buffer_extend(out, (size_t)cell_count);
    for (int cell = 0; text && cell < cell_count; cell++) {
        text[cell] = grid[cell] ? bs_symbol_from(first, grid[cell]) : empty;
    }
}

void bs_write_line_end(bs_buffer *out, bs_size size, const char *layout) {
    if (!bs_size_is_usual(size)) {
        bs_buffer_printf(out, " # %s%s%s", bs_size_name(size).text, layout ? " " : "",
                         layout ? layout : "");
    }
    bs_buffer_putc(out, '\n');
}

void bs_write_line_in(bs_buffer *out, const bs_shape *shape, const uint8_t *grid,
                      bs_first_symbol first) {
    write_cells(out, shape->size, grid, '.', first);
    bs_write_line_end(out, shape->size, bs_shape_layout(shape));
}

void bs_write_line(bs_buffer *out, const bs_shape *shape, const uint8_t *grid) {
    bs_write_line_in(out, shape, grid, BS_FROM_ONE);
}

static void write_comment(bs_buffer *out, const bs_catalogue *catalogue, const char *message) {
    bs_buffer_printf(out, "# %s\n", bs_gettext(catalogue, message));
}

void bs_write_legend(bs_buffer *out, const bs_catalogue *catalogue, bs_size size) {
    if (!bs_size_is_variant(size)) {
        return;
    }
    bs_buffer_puts(out, "# ");
    bs_write_rules(out, catalogue, size, BS_NOUN_DIGIT, "\n# ");
    bs_buffer_putc(out, '\n');
    if (bs_size_has(size, BS_WINDOKU)) {
        write_comment(out, catalogue,
                      N_("The windows, unshaded here, are rows 2 to 4 or 6 to 8, by columns 2 to 4 "
                         "or 6 to 8."));
    }
    if (bs_size_has(size, BS_KILLER)) {
        write_comment(
            out, catalogue,
            bs_size_has(size, BS_JIGSAW)
                ? N_("Solid lines bound the cages. Heavy and dotted lines bound the regions.")
                : N_("Solid lines bound the cages. Heavy and dotted lines bound the boxes."));
    }
}

// On a large board a few zeros could be the first symbol of 0-F, so those boards keep their dots.
static char zero_for_empty(bs_size size) {
    return bs_size_side(size) <= 9 ? '0' : '.';
}

static void end_line(bs_buffer *out) {
    while (out->length > 0 && out->data[out->length - 1] == ' ') {
        bs_buffer_truncate(out, out->length - 1);
    }
    bs_buffer_putc(out, '\n');
}

// The thick edges, a bit for each column. Row `frame` and column `frame` close the board.
struct borders {
    uint64_t above[BS_MAX_SIDE + 1];
    uint64_t left[BS_MAX_SIDE + 1];
    uint64_t gutters; // the columns with a border at their left in some row
};

static void write_border(bs_buffer *out, const struct borders *borders, int frame, int row) {
    uint64_t across = borders->above[row];
    uint64_t down = borders->left[row] | (row > 0 ? borders->left[row - 1] : 0);
    for (int column = 0; column <= frame; column++) {
        char line = across >> column & 1 ? '-' : ' ';
        char joint = (across | across << 1) >> column & 1 ? '+' : '|';
        char text[] = {down >> column & 1 ? joint : line, line, line, line, '\0'};
        bs_buffer_puts(out, borders->gutters >> column & 1 ? text : text + 2);
    }
    end_line(out);
}

static void write_row(bs_buffer *out, const bs_shape *shape, const struct borders *borders, int row,
                      const uint8_t *grid, const uint8_t *givens, bs_first_symbol first) {
    for (int column = 0; column <= shape->frame; column++) {
        int cell = column < shape->frame ? shape->cell_at[row][column] : BS_NO_CELL;
        char symbol = cell == BS_NO_CELL ? ' ' : bs_symbol_from(first, grid[cell]);
        if (borders->gutters >> column & 1) {
            bs_buffer_puts(out, borders->left[row] >> column & 1 ? "| " : "  ");
        }
        bs_write_symbol(out, symbol, cell, grid, cell == BS_NO_CELL ? NULL : givens);
        bs_buffer_putc(out, ' ');
    }
    end_line(out);
}

void bs_write_grid_in(bs_buffer *out, const bs_shape *shape, const uint8_t *grid,
                      const uint8_t *givens, bs_first_symbol first) {
    if (bs_shape_layout(shape)) {
        bs_write_drawing(out, shape, grid, givens, first);
        return;
    }
    struct borders borders = {0};
    for (int row = 0; row <= shape->frame; row++) {
        for (int column = 0; column <= shape->frame; column++) {
            borders.above[row] |= (uint64_t)(bs_edge_above(shape, row, column) == BS_THICK)
                                  << column;
            borders.left[row] |= (uint64_t)(bs_edge_left_of(shape, row, column) == BS_THICK)
                                 << column;
        }
        borders.gutters |= borders.left[row];
    }
    for (int row = 0; row <= shape->frame; row++) {
        if (borders.above[row]) {
            write_border(out, &borders, shape->frame, row);
        }
        if (row < shape->frame) {
            write_row(out, shape, &borders, row, grid, givens, first);
        }
    }
}

void bs_write_grid(bs_buffer *out, const bs_shape *shape, const uint8_t *grid,
                   const uint8_t *givens) {
    bs_write_grid_in(out, shape, grid, givens, BS_FROM_ONE);
}

// With digits alone, the rows could be those of a board with a smaller side and the same frame, or
// each a whole puzzle.
static bool could_be_smaller(const bs_shape *shape, const uint8_t *grid) {
    bool digits = shape->side > 9;
    for (int cell = 0; digits && cell < shape->cell_count; cell++) {
        digits = grid[cell] <= 9;
    }
    bs_size sizes[BS_MAX_SIZES];
    for (int i = 0, count = digits ? bs_size_list(sizes) : 0; i < count; i++) {
        if (bs_size_side(sizes[i]) <= 9 && (bs_size_frame(sizes[i]) == shape->frame ||
                                            bs_size_cell_count(sizes[i]) == shape->frame)) {
            return true;
        }
    }
    return false;
}

// A size that the rows cannot show goes after the last cell, where other programs do not look.
static void write_bare_rows(bs_buffer *out, const bs_shape *shape, const uint8_t *grid,
                            char empty) {
    for (int row = 0; row < shape->frame; row++) {
        if (row > 0) {
            end_line(out);
        }
        for (int column = 0; column < shape->frame; column++) {
            int cell = shape->cell_at[row][column];
            bs_buffer_putc(out, cell == BS_NO_CELL ? ' '
                                : grid[cell]       ? bs_symbol(grid[cell])
                                                   : empty);
        }
    }
    if (!bs_size_is_usual(shape->size) || could_be_smaller(shape, grid)) {
        bs_buffer_printf(out, " # %s", shape->name.text);
    }
    bs_buffer_putc(out, '\n');
}

static void write_opensudoku_game(bs_buffer *out, bs_size size, const uint8_t *grid) {
    bs_buffer_puts(out, "  <game ");
    if (!bs_size_equal(size, BS_SIZE_9X9)) {
        bs_buffer_printf(out, "size=\"%s\" ", bs_size_name(size).text);
    }
    bs_buffer_puts(out, "data=\"");
    write_cells(out, size, grid, zero_for_empty(size), BS_FROM_ONE);
    bs_buffer_puts(out, "\" />\n");
}

const char *const bs_file_kind_names[] = {"qsudoku", "sdk", "sdm", "opensudoku", NULL};

const char *bs_file_extension(bs_file_kind kind) {
    return kind == BS_FILE_QSUDOKU ? "txt" : bs_file_kind_names[kind];
}

bs_status bs_file_check(bs_file_kind kind, bs_size size, bs_error *error) {
    return bs_size_is_variant(size)
               ? bs_fail(error, BS_INVALID,
                         "%s cannot hold the rules of %s; use line, grid, csv or json",
                         bs_file_kind_names[kind], bs_size_name(size).text)
               : BS_OK;
}

void bs_write_file_start(bs_buffer *out, bs_file_kind kind) {
    if (kind == BS_FILE_OPENSUDOKU) {
        bs_buffer_puts(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                            "<opensudoku>\n"
                            "  <name>bsudoku</name>\n");
    }
}

void bs_write_file_puzzle(bs_buffer *out, bs_file_kind kind, int64_t index, const bs_shape *shape,
                          const uint8_t *grid) {
    if (kind == BS_FILE_OPENSUDOKU) {
        write_opensudoku_game(out, shape->size, grid);
    } else if (kind == BS_FILE_SDM) {
        write_cells(out, shape->size, grid, zero_for_empty(shape->size), BS_FROM_ONE);
        bs_write_line_end(out, shape->size, NULL);
    } else {
        // The title keeps a grid from being read as a later state of the one before.
        if (index > 0) {
            bs_buffer_printf(out, "\n# %s\n", shape->name.text);
        }
        write_bare_rows(out, shape, grid, kind == BS_FILE_QSUDOKU ? '_' : '.');
    }
}

void bs_write_file_end(bs_buffer *out, bs_file_kind kind) {
    if (kind == BS_FILE_OPENSUDOKU) {
        bs_buffer_puts(out, "</opensudoku>\n");
    }
}

void bs_write_qsudoku_solution(bs_buffer *out, const bs_shape *shape, const uint8_t *solution) {
    bs_buffer_puts(out, "\n\nSOLUTION.\n");
    write_bare_rows(out, shape, solution, '_');
}
