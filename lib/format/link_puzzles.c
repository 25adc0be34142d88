// The puzzles of f-puzzles and SudokuPad. A variant must never pass for a plain grid, so a member
// is either known to be harmless or refused.
#include "format/json_cells.h"
#include "format/link.h"
#include "format/link_rules.h"
#include "format/position.h"
#include "format/variant.h"

enum { NO_REGION = UINT8_MAX };

struct board {
    bs_emitter *out;
    int64_t line;
    int side;
    bs_cells cells;
    uint8_t regions[BS_MAX_CELLS];
    bs_link_rules rules;
};

static bool is_among(bs_span word, const char *const *words) {
    while (*words && !bs_span_is(word, *words)) {
        words++;
    }
    return *words;
}

// This and the other checks give false after a fault.
static bool check_members(struct board *board, bs_span object, const char *const *harmless) {
    BS_JSON_EACH (member, object) {
        if (!bs_json_is_blank(member.value) && !is_among(member.key, harmless)) {
            return bs_link_refuse(&board->rules, member.key);
        }
    }
    return true;
}

// A cage with no cells holds a note such as "title: ...", and hidden ones repeat the rows. In
// f-puzzles any other is only a drawing.
static bool read_cages(struct board *board, bs_span cages, bool are_rules) {
    BS_JSON_EACH (cage, cages) {
        bs_span cells = bs_link_get(cage.value, "cells", "ce");
        if (bs_json_is_blank(cells) ||
            bs_span_is(bs_json_bare(bs_json_get(cage.value, "type")), "rowcol")) {
            continue;
        }
        bs_span unique = bs_json_get(cage.value, "unique");
        if (!are_rules || (unique.start && bs_json_is_blank(unique))) {
            return bs_link_refuse(&board->rules, bs_span_of("cages that allow repeats"));
        }
        if (!bs_link_add_group(&board->rules, cells, bs_link_get(cage.value, "value", "v"),
                               "cages without a sum")) {
            return false;
        }
    }
    return true;
}

static bool read_notes(struct board *board, bs_span cages, bs_span *solution) {
    BS_JSON_EACH (cage, cages) {
        bs_span note = bs_json_bare(bs_link_get(cage.value, "value", "v"));
        if (!bs_span_starts(note, "title") && !bs_span_starts(note, "author") &&
            !bs_link_check_text(&board->rules, note)) {
            return false;
        }
        if (bs_span_starts(note, "solution:")) {
            *solution = bs_span_trim((bs_span){note.start + strlen("solution:"), note.end}, " []");
        }
    }
    return true;
}

static int box_of(bs_size size, int row, int column) {
    return row / size.box_rows * size.box_rows + column / size.box_columns;
}

// The regions start as the usual boxes, which on a prime side are the rows.
static bool start_board(struct board *board, bs_span rows) {
    int side = bs_json_is_array(rows) ? bs_json_count(rows) : 0;
    bs_size size = {1, (uint8_t)side, BS_JIGSAW};
    if (side < BS_SHORTEST_ROW || side > BS_MAX_SIDE ||
        (!bs_size_of_side(side, &size) && side > BS_MAX_JIGSAW_SIDE)) {
        bs_emit_fault(board->out, board->line, N_("the link's %d rows make no board"), side);
        return false;
    }
    board->side = board->rules.side = side;
    for (int cell = 0; cell < side * side; cell++) {
        board->regions[cell] = (uint8_t)box_of(size, cell / side, cell % side);
    }
    bs_clear_progress(board->out);
    return true;
}

static bool check_row(struct board *board, int count) {
    if (count != board->side) {
        bs_emit_fault(board->out, board->line, N_("row %d: %d cells found, %d expected"),
                      board->cells.count / board->side + 1, count, board->side);
    }
    return count == board->side;
}

// 0 for a blank.
static bool read_value(struct board *board, bs_span text, int *value) {
    *value = bs_json_is_blank(text) ? 0 : bs_json_whole(text);
    if (*value < 0 || *value > board->side ||
        (*value == 0 && bs_json_is_string(text) && !bs_json_is_blank(text))) {
        int cell = board->cells.count;
        bs_emit_fault(board->out, board->line, N_("row %d, column %d: %s is not allowed (1-%d)"),
                      cell / board->side + 1, cell % board->side + 1,
                      bs_quote(bs_json_bare(text)).text, board->side);
        return false;
    }
    return true;
}

static bool add_cell(struct board *board, bs_span text, bool given, bs_span centre,
                     bs_span corner) {
    int cell = board->cells.count;
    int value = 0;
    for (int i = 0; i < 2; i++) {
        BS_JSON_EACH (mark, i ? corner : centre) {
            if (!read_value(board, mark.value, &value)) {
                return false;
            }
            board->out->candidates[cell] |= value ? bs_mask_of(value) : 0;
        }
    }
    if (!read_value(board, text, &value)) {
        return false;
    }
    board->out->entries[cell] = (uint8_t)(given ? 0 : value);
    bs_cells_add(&board->cells, (bs_glyph)(given ? value : 0));
    return true;
}

static void emit_board(struct board *board, bs_span solution) {
    bs_emitter *out = board->out;
    bs_size size = bs_size_of_regions(board->regions, board->side);
    bs_rules rules = size.rules;
    if (memchr(board->regions, NO_REGION, (size_t)board->cells.count)) {
        bs_link_refuse(&board->rules, bs_span_of("cells outside every region"));
        return;
    }
    if (!bs_link_sum_up(&board->rules, &rules)) {
        return;
    }
    memcpy(out->grid, board->cells.glyphs, (size_t)board->cells.count);
    memcpy(board->rules.pieces.regions, board->regions, sizeof board->rules.pieces.regions);
    bs_emit_variant(out, board->line, size, rules, &board->rules.pieces);
    bs_emit_progress(out, false);
    if (out->entry.kind != BS_ENTRY_PUZZLE || !solution.start) {
        return;
    }
    if (bs_json_is_array(solution)) {
        bs_json_cells(solution, &board->cells, out);
        bs_check_solution(out, &board->cells);
    } else {
        bs_check_solution_field(out, solution);
    }
}

static bool read_constraints(struct board *board, bs_span puzzle) {
    bs_link_rules *rules = &board->rules;
    rules->diagonals = (bs_json_is_blank(bs_json_get(puzzle, "diagonal-")) ? 0 : BS_FALLING) |
                       (bs_json_is_blank(bs_json_get(puzzle, "diagonal+")) ? 0 : BS_RISING);
    BS_JSON_EACH (cage, bs_json_get(puzzle, "killercage")) {
        if (!bs_link_add_group(rules, bs_json_get(cage.value, "cells"),
                               bs_json_get(cage.value, "value"), "cages without a sum")) {
            return false;
        }
    }
    BS_JSON_EACH (region, bs_json_get(puzzle, "extraregion")) {
        if (!bs_link_add_group(rules, bs_json_get(region.value, "cells"), (bs_span){0},
                               "extraregion")) {
            return false;
        }
    }
    return true;
}

static bool add_fpuzzles_cell(struct board *board, bs_span cell) {
    static const char *const harmless[] = {
        "value",      "given", "region", "centerpencilmarks", "cornerpencilmarks",
        "candidates", "c",     "carray", "highlight",         NULL};
    bs_span region = bs_json_get(cell, "region");
    if (region.start) {
        int number = bs_json_whole(region);
        board->regions[board->cells.count] =
            number >= 0 && number < NO_REGION ? (uint8_t)number : NO_REGION;
    }
    return check_members(board, cell, harmless) &&
           add_cell(board, bs_json_get(cell, "value"),
                    !bs_json_is_blank(bs_json_get(cell, "given")),
                    bs_json_get(cell, "centerpencilmarks"), bs_json_get(cell, "cornerpencilmarks"));
}

bool bs_is_fpuzzles(bs_span object) {
    bs_span rows = bs_json_get(object, "grid");
    return bs_json_is_array(rows) && bs_json_is_object(bs_json_first(bs_json_first(rows))) &&
           bs_json_whole(bs_json_get(object, "size")) == bs_json_count(rows);
}

void bs_read_fpuzzles(bs_span puzzle, int64_t line, bs_emitter *out) {
    static const char *const harmless[] = {"size",
                                           "grid",
                                           "title",
                                           "author",
                                           "ruleset",
                                           "solution",
                                           "cage",
                                           "killercage",
                                           "extraregion",
                                           "diagonal+",
                                           "diagonal-",
                                           "highlightconflicts",
                                           "disabledlogic",
                                           "truecandidatesoptions",
                                           NULL};
    struct board board = {
        .out = out, .line = line, .rules = {.out = out, .line = line, .pieces = bs_no_pieces()}};
    bs_span rows = bs_json_get(puzzle, "grid");
    bs_span solution = {0};
    if (!check_members(&board, puzzle, harmless) || !start_board(&board, rows) ||
        !read_constraints(&board, puzzle) ||
        !read_cages(&board, bs_json_get(puzzle, "cage"), false) ||
        !read_notes(&board, bs_json_get(puzzle, "cage"), &solution) ||
        !bs_link_check_text(&board.rules, bs_json_get(puzzle, "ruleset"))) {
        return;
    }
    BS_JSON_EACH (row, rows) {
        if (!check_row(&board, bs_json_count(row.value))) {
            return;
        }
        BS_JSON_EACH (cell, row.value) {
            if (!add_fpuzzles_cell(&board, cell.value)) {
                return;
            }
        }
    }
    emit_board(&board, solution.start ? solution : bs_json_get(puzzle, "solution"));
}

// Each region is a list of [row, column].
static void read_regions(struct board *board, bs_span regions) {
    int number = 0;
    memset(board->regions, NO_REGION, sizeof board->regions);
    BS_JSON_EACH (region, regions) {
        BS_JSON_EACH (place, region.value) {
            int cell = bs_link_cell(place.value, board->side);
            if (cell == BS_NO_CELL || board->regions[cell] != NO_REGION) {
                board->regions[0] = NO_REGION;
                return;
            }
            board->regions[cell] = (uint8_t)BS_MIN(number, NO_REGION);
        }
        number++;
    }
}

static bool add_sudokupad_row(struct board *board, bs_span row) {
    static const char *const harmless[] = {"value",       "v",           "given",
                                           "centremarks", "pencilmarks", NULL};
    // Zipped, an empty last cell is only the comma before it.
    bool ends_empty = bs_json_is_array(row) && row.end[-2] == ',';
    if (!check_row(board, bs_json_count(row) + ends_empty)) {
        return false;
    }
    BS_JSON_EACH (item, row) {
        bs_span cell = item.value;
        bs_span given = bs_json_get(cell, "given");
        if (!check_members(board, cell, harmless) ||
            !add_cell(board, bs_link_get(cell, "value", "v"),
                      !given.start || !bs_json_is_blank(given), bs_json_get(cell, "centremarks"),
                      bs_json_get(cell, "pencilmarks"))) {
            return false;
        }
    }
    if (ends_empty) {
        bs_cells_add(&board->cells, 0);
    }
    return true;
}

void bs_read_sudokupad(bs_span puzzle, int64_t line, bs_emitter *out) {
    static const char *const harmless[] = {
        "id", "cellsize", "cs",       "cells", "ce", "regions", "re",    "cages",
        "ca", "metadata", "settings", "title", "t",  "author",  "rules", "videos",
        "vd", "duration", "d",        "lines", "l",  NULL};
    static const char *const notes[] = {"source",   "title",      "t",          "author",
                                        "rules",    "solution",   "msgcorrect", "msgincorrect",
                                        "msgvalid", "msginvalid", "msgunknown", NULL};
    struct board board = {
        .out = out, .line = line, .rules = {.out = out, .line = line, .pieces = bs_no_pieces()}};
    bs_span rows = bs_link_get(puzzle, "cells", "ce");
    bs_span cages = bs_link_get(puzzle, "cages", "ca");
    bs_span metadata = bs_json_get(puzzle, "metadata");
    bs_span solution = {0};
    if (!check_members(&board, puzzle, harmless) || !check_members(&board, metadata, notes) ||
        !start_board(&board, rows) ||
        !bs_link_add_lines(&board.rules, bs_link_get(puzzle, "lines", "l")) ||
        !read_cages(&board, cages, true) || !read_notes(&board, cages, &solution) ||
        !bs_link_check_text(&board.rules, bs_json_get(puzzle, "rules")) ||
        !bs_link_check_text(&board.rules, bs_json_get(metadata, "rules"))) {
        return;
    }
    BS_JSON_EACH (row, rows) {
        if (!add_sudokupad_row(&board, row.value)) {
            return;
        }
    }
    read_regions(&board, bs_link_get(puzzle, "regions", "re"));
    emit_board(&board, solution.start ? solution : bs_json_get(metadata, "solution"));
}
