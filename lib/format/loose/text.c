#include "format/loose/text.h"

#include <stdio.h>

#include "format/field.h"

// Each line that looks like a row is tried as the start of a grid in every style, at great cost.
enum { MOST_STRAY_ROWS = 500 };

static bool continues(const bs_loose *loose, const bs_entry *entry, bool is_line) {
    int count = bs_size_cell_count(entry->size);
    if (count != loose->previous_cell_count) {
        return false;
    }
    int givens = 0;
    int filled = 0;
    for (int cell = 0; cell < count; cell++) {
        if (loose->previous[cell] && loose->previous[cell] != entry->grid[cell]) {
            return false;
        }
        givens += loose->previous[cell] != 0;
        filled += entry->grid[cell] != 0;
    }
    // Other regions or cages make another puzzle, but a solution need not repeat them.
    if (entry->layout ? strcmp(entry->layout, loose->previous_layout.text) != 0
                      : loose->previous_layout.text[0] && filled < count) {
        return false;
    }
    if (entry->progress.candidates) {
        return givens > 0 && !loose->previous_had_marks;
    }
    if ((loose->says_solution && filled == count) || (loose->answered && !is_line)) {
        return true;
    }
    if (loose->titled || loose->answered || filled == givens || givens == 0) {
        return false;
    }
    // Collections hold puzzles that differ by a clue, and a few givens match anything by chance.
    bool in_list = is_line && loose->previous_was_line && !loose->prose;
    return filled == count || (!in_list && givens >= bs_size_side(entry->size));
}

static void skip(bs_loose *loose, bs_entry *entry) {
    if (entry->kind == BS_ENTRY_PUZZLE) {
        loose->skipped_cell_count = bs_size_cell_count(entry->size);
        memcpy(loose->skipped, entry->grid, (size_t)loose->skipped_cell_count);
    }
    entry->kind = BS_ENTRY_END;
}

void bs_loose_settle(bs_loose *loose, bs_emitter *out, bool is_line) {
    bs_entry *entry = &out->entry;
    if (entry->kind != BS_ENTRY_PUZZLE) {
        loose->previous_cell_count = 0;
    } else if (continues(loose, entry, is_line)) {
        skip(loose, entry);
    } else {
        loose->previous_cell_count = bs_size_cell_count(entry->size);
        loose->previous_was_line = is_line;
        loose->previous_had_marks = entry->progress.candidates;
        loose->answered = false;
        memcpy(loose->previous, entry->grid, (size_t)loose->previous_cell_count);
        loose->previous_layout.text[0] = '\0';
        if (entry->layout) {
            snprintf(loose->previous_layout.text, sizeof loose->previous_layout.text, "%s",
                     entry->layout);
        }
    }
    loose->among_json = false;
    loose->title = is_line ? loose->title : BS_NO_SIZE;
    loose->titled = loose->prose = loose->says_solution = loose->saved_solution = false;
}

// An .sdk file's [Puzzle] may be followed by the player's [State] and [PencilMarks]. They end at a
// comment, or at a blank line that no section follows.
static bool skip_saved_state(bs_loose *loose, const bs_line *line) {
    bs_span words = bs_span_trim(line->text, " \t");
    if (bs_span_length(words) == 0) {
        return loose->in_saved_state;
    }
    if (*words.start != '[') {
        bool after_gap = loose->last_state_line > 0 && loose->last_state_line < line->number - 1;
        loose->in_saved_state &= !after_gap && !bs_is_comment(words);
        loose->last_state_line = line->number;
    } else if (bs_span_is(words, "[puzzle]")) {
        loose->in_saved_state = false;
        loose->previous_cell_count = 0;
        return true;
    } else {
        loose->in_saved_state |=
            loose->previous_cell_count > 0 &&
            (bs_span_is(words, "[state]") || bs_span_is(words, "[pencilmarks]"));
        loose->last_state_line = 0;
    }
    return loose->in_saved_state;
}

static void note_other_line(bs_loose *loose, const bs_line *line, bs_emitter *out) {
    bs_span rest = line->text;
    bs_span word;
    if (bs_is_comment(line->text)) {
        bs_size size = loose->title;
        loose->titled |= bs_span_find_size(line->text, &size);
        // bs_read_variant_title has had its say on the others.
        loose->title = bs_size_is_variant(size) ? loose->title : size;
    } else if (bs_span_next_word(&rest, " \t", &word)) {
        loose->prose = true;
        loose->saved_solution = loose->previous_cell_count > 0 && bs_span_starts(word, "SOLUTION.");
        // `bsudoku grade` puts the verdict under a grid, and the next grid is a new puzzle.
        loose->answered |= bs_span_is(word, "verdict:") && loose->previous_was_line;
        loose->titled |= bs_span_is(word, "verdict:");
        if (loose->among_json && *word.start != '`') {
            bs_emit_fault(out, line->number, N_("not a JSON row"));
        }
    }
    for (rest = line->text; bs_span_next_word(&rest, " \t#:[]", &word);) {
        loose->says_solution |= bs_span_is(bs_span_trim(word, "."), "solution");
    }
}

static void count_stray_row(bs_loose *loose, const bs_line *line, bs_emitter *out) {
    if (++loose->stray_rows > MOST_STRAY_ROWS) {
        bs_emit_fault(out, line->number,
                      N_("over the limit of %d lines that look like rows but make no grid"),
                      MOST_STRAY_ROWS);
        loose->skipping_strays = true;
    }
}

// A run of stray rows ends at a blank line, a title or a given.
static bool is_empty_row(bs_span line) {
    for (const char *at = line.start; at < line.end; at++) {
        if (bs_label_rank((bs_glyph)*at) > 0 && *at != 'x' && *at != 'X') {
            return false;
        }
    }
    return !bs_span_only(line, " ");
}

bool bs_loose_dismisses(bs_loose *loose, const bs_line *line, bs_emitter *out) {
    loose->skipping_strays = loose->skipping_strays && is_empty_row(line->text);
    if (loose->skipping_strays) {
        return true;
    }
    if (line->too_long) {
        bs_emit_fault(out, line->number, N_("the line is longer than the limit of %d bytes"),
                      BS_LONGEST_LINE);
    } else if (loose->among_json && strpbrk(line->text.start, "\"}")) {
        // The tail of a JSON row may still hold a solution, which must not pass for a puzzle.
        bs_emit_fault(out, line->number, N_("not a JSON row"));
    }
    return out->entry.kind == BS_ENTRY_MALFORMED || skip_saved_state(loose, line);
}

void bs_read_loose(bs_loose *loose, bs_lookahead *ahead, bs_emitter *out) {
    const bs_line *line = bs_peek_line(ahead, 0);
    bool in_list = loose->last_list_line > 0 && loose->last_list_line == line->number - 1;
    if (bs_read_one_line(ahead, loose->title, in_list, out)) {
        loose->last_list_line = line->number;
        bs_loose_settle(loose, out, true);
        bs_drop_lines(ahead, 1);
        return;
    }
    bs_match match = bs_read_grid(ahead, &loose->block, loose->title, out);
    if (match == BS_MATCH_NOTHING || match == BS_MATCH_STRAY) {
        note_other_line(loose, line, out);
        bs_read_odd_line(line->text, line->number, out);
        if (match == BS_MATCH_STRAY) {
            count_stray_row(loose, line, out);
        }
        bs_drop_lines(ahead, 1);
    } else if (loose->saved_solution) {
        skip(loose, &out->entry);
        loose->saved_solution = false;
    } else {
        bs_loose_settle(loose, out, false);
    }
}

void bs_loose_interrupt(bs_loose *loose, bool by_document) {
    loose->previous_cell_count = 0;
    loose->skipping_strays = false;
    loose->among_json |= by_document;
}
