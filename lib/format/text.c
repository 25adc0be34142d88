#include "format/text.h"

#include "format/drawn.h"
#include "format/one_line.h"
#include "format/prose.h"

// Each line that looks like a row is tried as the start of a grid in every style, at great cost.
enum { MOST_STRAY_ROWS = 500 };

// Whether the grid just found solves or continues the puzzle before it.
static bool continues(const bs_text *text, const bs_entry *entry, bool is_line) {
    int count = bs_size_cell_count(entry->size);
    if (count != text->previous_cell_count) {
        return false;
    }
    int givens = 0;
    int filled = 0;
    for (int cell = 0; cell < count; cell++) {
        if (text->previous[cell] && text->previous[cell] != entry->grid[cell]) {
            return false;
        }
        givens += text->previous[cell] != 0;
        filled += entry->grid[cell] != 0;
    }
    if ((text->says_solution && filled == count) || (text->answered && !is_line)) {
        return true;
    }
    if (text->titled || text->answered || filled == givens || givens == 0) {
        return false;
    }
    // Collections hold puzzles that differ by a clue, and a few givens match anything by chance.
    bool in_list = is_line && text->previous_was_line && !text->prose;
    return filled == count || (!in_list && givens >= bs_size_side(entry->size));
}

static void settle(bs_text *text, bs_finding *finding, bool is_line) {
    bs_entry *entry = &finding->entry;
    if (entry->kind != BS_ENTRY_PUZZLE) {
        text->previous_cell_count = 0;
    } else if (continues(text, entry, is_line)) {
        entry->kind = BS_ENTRY_END;
    } else {
        text->previous_cell_count = bs_size_cell_count(entry->size);
        text->previous_was_line = is_line;
        text->answered = false;
        memcpy(text->previous, entry->grid, (size_t)text->previous_cell_count);
    }
    text->title = is_line ? text->title : BS_NO_SIZE;
    text->titled = text->prose = text->says_solution = text->saved_solution = false;
}

// An .sdk file's [Puzzle] may be followed by the player's [State] and [PencilMarks]. They end at a
// comment, or at a blank line that no section follows.
static bool skip_saved_state(bs_text *text, const bs_line *line) {
    bs_span words = bs_span_trim(line->text, " \t");
    if (bs_span_length(words) == 0) {
        return text->in_saved_state;
    }
    if (*words.start != '[') {
        bool after_gap = text->last_state_line > 0 && text->last_state_line < line->number - 1;
        text->in_saved_state &= !after_gap && !bs_is_comment(words);
        text->last_state_line = line->number;
    } else if (bs_span_is(words, "[puzzle]")) {
        text->in_saved_state = false;
        text->previous_cell_count = 0;
        return true;
    } else {
        text->in_saved_state |=
            text->previous_cell_count > 0 &&
            (bs_span_is(words, "[state]") || bs_span_is(words, "[pencilmarks]"));
        text->last_state_line = 0;
    }
    return text->in_saved_state;
}

static void note_other_line(bs_text *text, const bs_line *line, bs_finding *finding) {
    bs_span rest = line->text;
    bs_span word;
    if (bs_is_comment(line->text)) {
        text->titled |= bs_span_find_size(line->text, &text->title);
    } else if (bs_span_next_word(&rest, " \t", &word)) {
        text->prose = true;
        text->saved_solution = text->previous_cell_count > 0 &&
                               strncmp(word.start, "SOLUTION.", strlen("SOLUTION.")) == 0;
        // `bsudoku grade` puts the verdict under a grid, and the next grid is a new puzzle.
        text->answered |= bs_span_is(word, "verdict:") && text->previous_was_line;
        text->titled |= bs_span_is(word, "verdict:");
        if (text->among_json && *word.start != '`') {
            bs_found_fault(finding, line->number, "not a JSON row");
        }
    }
    for (rest = line->text; bs_span_next_word(&rest, " \t#:[]", &word);) {
        text->says_solution |= bs_span_is(bs_span_trim(word, "."), "solution");
    }
}

// The tail of a JSON row may still hold a solution, which must not pass for a puzzle.
static bool is_json_fragment(const bs_text *text, const bs_line *line) {
    return text->among_json && strpbrk(line->text.start, "\"}");
}

static bool read_single_line(bs_text *text, bs_window *window, bs_finding *finding) {
    const bs_line *line = bs_window_peek(window, 0);
    bool in_list = text->last_list_line > 0 && text->last_list_line == line->number - 1;
    if (line->too_long) {
        bs_found_fault(finding, line->number, "the line is longer than the limit of %d bytes",
                       BS_LONGEST_LINE);
    } else if (is_json_fragment(text, line)) {
        bs_found_fault(finding, line->number, "not a JSON row");
    } else if (skip_saved_state(text, line) || bs_read_solo(&text->solo, line, finding)) {
        return true;
    } else if (bs_read_one_line(window, text->title, in_list, finding)) {
        text->last_list_line = line->number;
        text->among_json = false;
        settle(text, finding, true);
    } else {
        return false;
    }
    return true;
}

static void count_stray_row(bs_text *text, const bs_line *line, bs_finding *finding) {
    if (++text->stray_rows > MOST_STRAY_ROWS) {
        bs_found_fault(finding, line->number,
                       "over the limit of %d lines that look like rows but make no grid",
                       MOST_STRAY_ROWS);
        text->skipping_strays = true;
    }
}

// A run of stray rows ends at a blank line, a title or a given.
static bool is_empty_row(bs_span line) {
    for (const char *at = line.start; at < line.end; at++) {
        if (bs_label_rank((bs_mark)*at) > 0 && *at != 'x' && *at != 'X') {
            return false;
        }
    }
    return bs_span_count(line, " ") < bs_span_length(line);
}

static void read_lines(bs_text *text, bs_window *window, bs_finding *finding) {
    if (bs_read_table(&text->table, window, finding)) {
        text->previous_cell_count = 0;
        return;
    }
    if (read_single_line(text, window, finding)) {
        bs_window_drop(window, 1);
        return;
    }
    bs_drawn drawn = bs_read_drawn(window, &text->block, text->title, finding);
    if (drawn == BS_DRAWN_NOTHING || drawn == BS_DRAWN_STRAY) {
        note_other_line(text, bs_window_peek(window, 0), finding);
        if (drawn == BS_DRAWN_STRAY) {
            count_stray_row(text, bs_window_peek(window, 0), finding);
        }
        bs_window_drop(window, 1);
    } else if (text->saved_solution ||
               (drawn == BS_DRAWN_CANDIDATES && text->previous_cell_count > 0)) {
        finding->entry.kind = BS_ENTRY_END; // forum posts show the givens, then the candidates
        text->saved_solution = false;
    } else {
        text->among_json = false;
        settle(text, finding, false);
    }
}

void bs_read_text(bs_text *text, bs_window *window, bs_finding *finding) {
    text->skipping_strays = text->skipping_strays && is_empty_row(bs_window_peek(window, 0)->text);
    if (text->skipping_strays) {
        bs_window_drop(window, 1);
        return;
    }
    read_lines(text, window, finding);
    if (finding->entry.kind != BS_ENTRY_END) {
        text->stray_rows = 0;
    }
}
