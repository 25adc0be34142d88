// The puzzle or position in one JSON object.
#include <jansson.h>

#include "format/formats.h"
#include "format/json_cells.h"
#include "format/link.h"
#include "format/names.h"
#include "format/position.h"

struct member {
    bs_span key;
    bs_span value; // {0} if there is no such member
};

struct members {
    struct member puzzle;
    struct member givens; // of a saved game: a grid, or a mask
    struct member board;  // of a saved game: the givens and the entries
    bs_span size, entries, candidates, candidates_bind, solution;
    bs_json_layout layout;
    int boards;    // members that could be that board
    bool several;  // members may hold cells
    bool repeated; // the puzzle's key is
    bool inner;    // the givens are, so they may be another puzzle's
};

// A quick test, which leaves out numbers, names and dates.
static bool may_hold_cells(bs_span value) {
    int length = bs_span_length(bs_json_bare(value));
    return bs_json_is_array(value) ||
           (bs_json_is_string(value) && (length == 16 || length > BS_LONGEST_ROW));
}

static bool is_booleans(bs_span value) {
    bs_span first = bs_json_first(value);
    first = bs_json_is_array(first) ? bs_json_first(first) : first;
    return bs_json_is_array(value) && (bs_span_is(first, "true") || bs_span_is(first, "false"));
}

static bool holds_cells(bs_span value) {
    bs_span text = bs_json_bare(value);
    return bs_json_is_line(value) || bs_json_is_grid(value) || is_booleans(value) ||
           (bs_json_is_string(value) && bs_span_length(text) == 16 &&
            bs_span_only(text, "01234.")) ||
           (bs_json_is_string(value) && bs_span_only(text, "TFtf"));
}

static bool names_layout(bs_span key) {
    return bs_span_is(key, "regions") || bs_span_is(key, "cages") || bs_span_is(key, "layout");
}

static void note_saved_member(struct members *found, struct member member) {
    bs_span key = member.key;
    if (!may_hold_cells(member.value) || bs_names_solution(key) || bs_names_notes(key)) {
        return;
    }
    if (bs_names_givens(key) || (bs_names_player(key) && is_booleans(member.value))) {
        // A list of the givens' places is not read, and must not pass for no givens.
        bool listed = bs_json_is_array(member.value) && !bs_json_is_blank(member.value) &&
                      (bs_names_only_givens(key) ||
                       (bs_names_board(key) && bs_json_count(bs_json_first(member.value)) == 2));
        if (holds_cells(member.value) || (listed && !found->givens.value.start)) {
            found->givens = member;
        }
    } else if (bs_names_board(key) && key.start != found->puzzle.key.start &&
               holds_cells(member.value)) {
        found->board = member;
        found->boards++;
    }
}

// As in {"board": ..., "game": {"givens": ...}}.
static struct member find_inner_givens(bs_span object) {
    struct members inner = {0};
    BS_JSON_EACH (item, object) {
        for (bs_json_items part = bs_json_open(item.value); part.keyed && bs_json_next(&part);) {
            note_saved_member(&inner, (struct member){part.key, part.value});
        }
    }
    return inner.givens;
}

static struct members survey(bs_span object) {
    struct members found = {0};
    int best_rank = 0;
    int grids = 0;
    BS_JSON_EACH (item, object) {
        bs_span key = item.key;
        bs_span value = item.value;
        int rank = bs_puzzle_name_rank(key);
        if (rank > 0 && rank >= best_rank &&
            (bs_json_is_string(value) || bs_json_is_grid(value) || bs_span_is(key, "puzzle"))) {
            found.repeated = rank == best_rank;
            found.puzzle = (struct member){key, value};
            best_rank = rank;
        }
        found.size = bs_span_is(key, "size") ? value : found.size;
        found.entries = bs_span_is(key, "entries") ? value : found.entries;
        found.candidates = bs_span_is(key, "candidates") ? value : found.candidates;
        found.candidates_bind = bs_span_is(key, "candidates_bind") ? value : found.candidates_bind;
        found.solution = bs_is_solution_name(key) ? value : found.solution;
        found.layout.regions = bs_span_is(key, "regions") ? value : found.layout.regions;
        found.layout.cages = bs_span_is(key, "cages") ? value : found.layout.cages;
        found.layout.layout = bs_span_is(key, "layout") ? value : found.layout.layout;
        grids += may_hold_cells(value) && !names_layout(key) && value.start != found.solution.start;
    }
    found.several = grids > 1;
    for (bs_json_items item = bs_json_open(object); found.several && bs_json_next(&item);) {
        note_saved_member(&found, (struct member){item.key, item.value});
    }
    if (bs_json_is_object(found.puzzle.value)) {
        return (struct members){0};
    }
    if (!found.givens.value.start && found.puzzle.value.start && bs_names_board(found.puzzle.key)) {
        found.givens = find_inner_givens(object);
        found.inner = true;
    }
    // The board is read first, since it shows more of the symbols than the givens do.
    if (found.givens.value.start && found.board.value.start &&
        (!found.puzzle.value.start || found.puzzle.key.start == found.givens.key.start)) {
        found.puzzle = found.board;
    }
    return found;
}

// Unlike strtod and printf, jansson has a decimal point in every locale.
static void append_real(bs_buffer *text, bs_span number) {
    char word[40];
    json_t *real = json_loadb(number.start, (size_t)bs_span_length(number), JSON_DECODE_ANY, NULL);
    size_t length = json_dumpb(real, word, sizeof word, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    bool fits = length > 0 && length <= sizeof word;
    bs_buffer_append(text, fits ? word : number.start,
                     fits ? length : (size_t)bs_span_length(number));
    json_decref(real);
}

// An array becomes its elements with spaces between, unless they are objects.
static void append_value(bs_buffer *text, bs_span value) {
    if (bs_json_is_object(value) || bs_json_is_object(bs_json_first(value))) {
        bs_buffer_append(text, value.start, (size_t)bs_span_length(value));
    } else if (bs_json_is_array(value)) {
        const char *gap = "";
        BS_JSON_EACH (element, value) {
            bs_buffer_puts(text, gap);
            append_value(text, element.value);
            gap = " ";
        }
    } else if (bs_json_is_number(value) && bs_span_count(value, ".eE") > 0) {
        append_real(text, value);
    } else if (!bs_json_is_null(value)) {
        bs_json_unescape(text, value);
    }
}

static void keep_fields(bs_span object, bs_span puzzle, bs_emitter *out) {
    bs_buffer text = {0};
    BS_JSON_EACH (member, object) {
        if (member.value.start != puzzle.start) {
            bs_buffer_truncate(&text, 0);
            append_value(&text, member.value);
            bs_emit_field(out, member.key, bs_span_of(bs_buffer_text(&text)));
        }
    }
    out->out_of_memory |= text.failed;
    bs_buffer_free(&text);
}

static bool part_givens(struct member givens, bs_emitter *out) {
    bs_cells cells;
    bs_json_cells(givens.value, &cells, out);
    return bs_part_givens(out, &cells, givens.key);
}

// Takes a grid for the entries, or says why it cannot be.
static bs_cause take_entries(bs_span value, bool unless_full, bs_emitter *out) {
    bs_cells cells;
    uint8_t values[BS_MAX_CELLS];
    bs_json_cells(value, &cells, out);
    bs_cause cause = bs_decode_over_givens(out, &cells, values);
    if (cause.text[0] || (unless_full && !memchr(values, 0, (size_t)cells.count))) {
        return cause;
    }
    for (int cell = 0; cell < cells.count; cell++) {
        out->entries[cell] = values[cell] ? values[cell] : out->entries[cell];
    }
    return cause;
}

static void read_candidates(bs_span value, bs_emitter *out) {
    int expected = bs_size_cell_count(out->entry.size);
    bool in_rows = bs_json_count(value) == bs_size_side(out->entry.size);
    int count = 0;
    bs_json_items rows = bs_json_open(value);
    for (bool more = !in_rows || bs_json_next(&rows); more; more = in_rows && bs_json_next(&rows)) {
        BS_JSON_EACH (cell, in_rows ? rows.value : value) {
            if (count++ < expected &&
                !bs_json_marks(cell.value, out, &out->candidates[count - 1])) {
                bs_emit_fault(out, out->entry.line,
                              N_("\"candidates\": %s is not allowed in cell %d"),
                              bs_quote(bs_json_bare(cell.value)).text, count);
                return;
            }
        }
    }
    if (count != expected) {
        bs_emit_fault(out, out->entry.line,
                      N_("\"candidates\": %d cells found, %d expected, as an array of strings"),
                      count, expected);
    }
}

// Other programs count things under the same names.
static bool is_stated(bs_span value) {
    return (bs_json_is_string(value) || bs_json_is_array(value)) && !bs_json_is_blank(value);
}

// Or they keep a log of moves there.
static bool states_entries(bs_span value) {
    return is_stated(value) && !bs_json_is_object(bs_json_first(value));
}

// Or a setting, or bit masks.
static bool states_candidates(bs_span value, int side) {
    bs_span cell = bs_json_first(value);
    cell = bs_json_count(value) == side ? bs_json_first(cell) : cell;
    return is_stated(value) && bs_json_is_array(value) && !bs_json_is_number(cell) &&
           !bs_json_is_object(cell);
}

// Looks for the givens by what the other members hold. False if they leave a doubt, which is then
// emitted.
static bool find_unnamed_givens(bs_span object, struct member board, bs_emitter *out) {
    uint8_t givens[BS_MAX_CELLS];
    size_t count = (size_t)bs_size_cell_count(out->entry.size);
    bs_span key = {0};
    bool is_board = bs_names_board(board.key);
    bool clear = is_board;
    BS_JSON_EACH (item, object) {
        if (item.value.start == board.value.start || !may_hold_cells(item.value) ||
            bs_names_solution(item.key) || bs_names_notes(item.key) || names_layout(item.key) ||
            !holds_cells(item.value) || (!is_board && bs_span_is(item.key, "entries"))) {
            continue;
        }
        bs_cells cells;
        uint8_t part[BS_MAX_CELLS];
        bs_json_cells(item.value, &cells, out);
        bs_split split = bs_split_board(out, &cells, item.key, part);
        if (split != BS_SPLIT_NONE) {
            clear &= split == BS_SPLIT_GIVENS && !bs_span_is(item.key, "entries") &&
                     (!key.start || memcmp(givens, part, count) == 0);
            key = item.key;
            memcpy(givens, part, count);
        }
    }
    if (key.start && clear) {
        bs_set_givens(out, givens);
    } else if (key.start && is_board) {
        bs_emit_fault(
            out, out->entry.line,
            N_("%s picks out a part of %s, so the givens are not known; name them \"givens\""),
            bs_quote(key).text, bs_quote(board.key).text);
    } else if (key.start) {
        bs_emit_caveat(out, N_("%s picks out a part of %s, all of which is taken for givens"),
                       bs_quote(key).text, bs_quote(board.key).text);
    }
    return !key.start || clear;
}

// True if the object has a player's progress, or seems to.
static bool read_progress(bs_span object, const struct members *found, bs_emitter *out) {
    const struct member *puzzle = &found->puzzle;
    const struct member *givens = &found->givens;
    if (givens->value.start && givens->key.start != puzzle->key.start &&
        !part_givens(*givens, out) && bs_names_board(puzzle->key) && !found->inner) {
        bs_emit_fault(out, out->entry.line, N_("%s does not fit %s, so the givens are not known"),
                      bs_quote(givens->key).text, bs_quote(puzzle->key).text);
        return true;
    }
    bool named = (givens->value.start && !found->inner) || bs_names_givens(puzzle->key);
    bool doubt = found->several && !named && !find_unnamed_givens(object, *puzzle, out);
    if (out->entry.kind != BS_ENTRY_PUZZLE) {
        return true;
    }
    // A board that does not fit the puzzle is something else, and a full one is its solution.
    if (found->board.value.start && found->board.key.start != puzzle->key.start) {
        take_entries(found->board.value, true, out);
    }
    bs_cause cause =
        states_entries(found->entries) ? take_entries(found->entries, false, out) : (bs_cause){0};
    if (cause.text[0]) {
        bs_emit_fault(out, out->entry.line, "\"entries\": %s", cause.text);
    } else if (states_candidates(found->candidates, bs_size_side(out->entry.size))) {
        read_candidates(found->candidates, out);
    }
    bs_emit_progress(out, out->entry.progress.candidates_bind ||
                              bs_span_is(found->candidates_bind, "true"));
    return doubt || out->entry.progress.entries || out->entry.progress.candidates;
}

// Gives what read_progress does.
static bool read_members(bs_span object, struct members found, int64_t line, bs_emitter *out) {
    if (found.repeated) {
        bs_emit_fault(out, line, N_("bad JSON: the key %s is repeated"),
                      bs_quote(found.puzzle.key).text);
        return false;
    }
    keep_fields(object, found.puzzle.value, out);
    bs_clear_progress(out);
    bs_span size_field = bs_json_is_string(found.size) ? bs_json_bare(found.size) : bs_span_of("");
    bs_size size;
    if (!bs_read_size_field(size_field, line, &size, out) ||
        !bs_json_state_layout(found.layout, line, out)) {
        return false;
    }
    bs_json_read_grid(found.puzzle.value, size, line, out);
    bool played = out->entry.kind == BS_ENTRY_PUZZLE && read_progress(object, &found, out);
    if (out->entry.kind == BS_ENTRY_PUZZLE && is_stated(found.solution)) {
        // A list of solutions is judged by its first.
        bs_span first = bs_json_first(found.solution);
        bs_cells cells;
        bs_json_cells(bs_json_is_array(found.solution) && !bs_json_is_grid(found.solution)
                          ? first
                          : found.solution,
                      &cells, out);
        bs_check_solution(out, &cells);
    }
    return played;
}

// Emits nothing unless the object turns out to be a saved game.
static bool try_save(bs_span object, struct members found, int64_t line, bs_emitter *out) {
    // Several names such as "grid1" and "grid2" make a collection.
    if (!found.puzzle.value.start && found.boards == 1) {
        found.puzzle = found.board;
    }
    bs_size last_size = out->last_size;
    if (found.puzzle.value.start && read_members(object, found, line, out)) {
        return true;
    }
    out->entry = (bs_entry){.kind = BS_ENTRY_END};
    out->last_size = last_size;
    bs_forget_stated(out);
    bs_buffer_truncate(&out->fields, 0);
    return false;
}

bool bs_json_read_save(bs_span object, int64_t line, bs_emitter *out) {
    return try_save(object, survey(object), line, out);
}

bool bs_json_read_object(bs_span object, int64_t line, bs_emitter *out) {
    struct members found = survey(object);
    if (!found.puzzle.value.start && bs_is_fpuzzles(object)) {
        bs_read_fpuzzles(object, line, out);
        return true;
    }
    if (!found.puzzle.value.start) {
        return try_save(object, found, line, out);
    }
    read_members(object, found, line, out);
    return true;
}
