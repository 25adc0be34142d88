// A variant on one line, "CELLS # SIZE LAYOUT", and the same remark as a title.
#include "board/puzzle.h"
#include "format/formats.h"
#include "format/loose/words.h"
#include "format/position.h"
#include "format/variant.h"

#define SEPARATORS " \t,;|\"'#()`"

enum { LONGEST_NAME = 28 };

// Whether it is a board and then a rule, known or not, as "9x9:thermo" is and "9x9:hard" is not.
static bool has_form_of_size(bs_span word) {
    // A Solo id has this form too, but is longer.
    if (bs_span_length(word) > LONGEST_NAME) {
        return false;
    }
    bool board = bs_span_starts(word, "twin:") || bs_span_starts(word, "samurai:");
    int rows = bs_span_take_number(&word);
    if (rows >= BS_SHORTEST_ROW && bs_span_starts(word, "x")) {
        word.start++;
        board = bs_span_take_number(&word) == rows && bs_span_starts(word, ":");
    }
    const char *rule = board ? memrchr(word.start, ':', (size_t)bs_span_length(word)) : NULL;
    if (!rule || rule + 1 == word.end || !bs_is_letter(rule[1])) {
        return false;
    }
    for (bs_level level = 0; level < BS_LEVEL_COUNT; level++) {
        if (bs_span_is((bs_span){rule + 1, word.end}, bs_level_names[level])) {
            return false;
        }
    }
    return true;
}

struct remark {
    const char *start; // NULL if the line has none
    bs_size size;
    bs_error error; // of a size that there is not
};

// A word of cells that is too short to be known for a puzzle without its remark.
static bool is_small_puzzle(bs_span word) {
    return bs_span_length(word) >= 16 && bs_span_only(word, BS_DIGITS "._-*xX");
}

static bs_span first_word(bs_span text) {
    bs_span word;
    bs_span_next_word(&text, SEPARATORS, &word);
    return word;
}

// A word without the cells that a colon joins to it, as in "9x9:x:CELLS".
static bs_span without_cells(bs_span word) {
    const char *colon = memrchr(word.start, ':', (size_t)bs_span_length(word));
    bool joined = colon && bs_looks_like_puzzle((bs_span){colon + 1, word.end});
    return joined ? (bs_span){word.start, colon} : word;
}

// Reads a size that stands before the cells, as in a row of CSV without its header.
static void read_leading_size(bs_span text, struct remark *remark) {
    bs_span size = {0};
    for (bs_span word; bs_span_next_word(&text, SEPARATORS, &word);) {
        size = has_form_of_size(without_cells(word)) ? without_cells(word) : size;
        if (bs_span_length(word) >= 16 && size.end != word.end) {
            if (size.start) {
                remark->error.status = bs_span_parse_size(size, &remark->size, &remark->error);
            }
            return;
        }
    }
}

// States the layout. All that follows the size of a jigsaw or a killer is a part of it, up to the
// next '#', so that a damaged cage is reported and not skipped.
static void read_remark(bs_span text, struct remark *remark, bs_emitter *out) {
    bool past_cells = false;
    bool in_layout = false;
    bool in_comment = false;
    for (bs_span word, previous = {text.start, text.start};
         bs_span_next_word(&text, SEPARATORS, &word); previous = word) {
        bool after_hash = memchr(previous.end, '#', (size_t)(word.start - previous.end));
        bs_size size;
        bs_error ignored;
        in_layout &= !after_hash;
        in_comment |= after_hash;
        if (!in_layout && (past_cells || in_comment) && has_form_of_size(word)) {
            remark->error.status = bs_span_parse_size(word, &remark->size, &remark->error);
            in_layout = remark->error.status == BS_OK && bs_size_has_pieces(remark->size);
        } else if (after_hash && bs_looks_like_layout(first_word(text)) &&
                   bs_span_parse_size(word, &size, &ignored) == BS_OK) {
            remark->size = size;
            in_layout = true;
        } else if (in_layout || (past_cells && bs_looks_like_layout(word))) {
            bs_state_layout(out, word);
            in_layout |= memchr(word.start, ':', (size_t)bs_span_length(word)) != NULL;
        } else {
            past_cells |= bs_span_length(word) >= 16;
            continue;
        }
        remark->start = remark->start ? remark->start : previous.end;
    }
}

// False after a fault.
static bool find_remark(bs_span text, int64_t line, struct remark *remark, bs_emitter *out) {
    remark->start = NULL;
    remark->size = BS_NO_SIZE;
    remark->error.status = BS_OK;
    read_leading_size(text, remark);
    if (remark->error.status == BS_OK) {
        read_remark(text, remark, out);
    }
    if (remark->error.status != BS_OK) {
        bs_emit_fault(out, line, "%s", remark->error.message);
    }
    return remark->error.status == BS_OK;
}

bool bs_read_variant_remark(bs_span text, int64_t line, bs_emitter *out) {
    struct remark remark;
    return find_remark(text, line, &remark, out);
}

// False if the text has no word of cells. `rest` is left after it.
static bool find_cells(bs_span *rest, bs_size size, bs_span *cells) {
    bs_span all = *rest;
    while (bs_span_next_word(rest, SEPARATORS ":", cells)) {
        if (bs_span_length(*cells) == bs_size_cell_count(size) || bs_looks_like_puzzle(*cells)) {
            return true;
        }
    }
    *rest = all;
    return bs_span_next_word(rest, SEPARATORS, cells) && is_small_puzzle(*cells);
}

// Mail wraps a killer's long line at any place, so the first cage may be cut.
static bool is_run_of_cages(bs_span word) {
    return bs_span_only(word, BS_DIGITS "rcRC:/") && bs_span_count(word, ":") > 0 &&
           bs_span_count(word, "rR") > 0 && bs_span_count(word, "cC") > 0 &&
           (bs_looks_like_layout(word) || bs_span_count(word, "/") > 0);
}

bool bs_read_variant_line(bs_span text, int64_t line, bs_emitter *out) {
    if (is_run_of_cages(first_word(bs_span_trim(text, " \t>")))) {
        bs_emit_fault(out, line,
                      N_("cages on a line of their own; write CELLS # SIZE LAYOUT on one line"));
        return true;
    }
    // The title's layout is stated already, and gives way to the line's own.
    size_t inherited = out->stated_layout.length;
    struct remark remark;
    if (!find_remark(text, line, &remark, out)) {
        return true;
    }
    const char *hash = memchr(text.start, '#', (size_t)bs_span_length(text));
    if (hash && !bs_size_is_set(remark.size) &&
        bs_span_find_size((bs_span){hash, text.end}, &remark.size) &&
        (remark.start || bs_size_is_variant(remark.size))) {
        remark.start = hash;
    }
    if (!remark.start) {
        return false;
    }
    bs_buffer_drop(&out->stated_layout,
                   inherited + (inherited && out->stated_layout.length > inherited));
    out->stated_size = bs_size_is_set(remark.size) ? remark.size : out->stated_size;
    bs_span before = {text.start, hash && hash < remark.start ? hash : remark.start};
    bs_span rest = before;
    bs_span word;
    bs_cells cells;
    if (bs_is_hodoku(bs_span_trim(before, " \t"))) {
        return bs_read_notation(before, line, out);
    }
    if (find_cells(&rest, out->stated_size, &word)) {
        bs_field_cells(word, &cells);
    } else if (out->stated_layout.length > 0 && hash) {
        bs_field_cells(before, &cells);
    } else {
        return false;
    }
    bs_emit_cells(out, line, cells.glyphs, cells.count, out->stated_size);
    if (out->entry.kind == BS_ENTRY_PUZZLE) {
        bs_check_solution_after(out, rest);
    }
    return true;
}

bool bs_is_variant_name(bs_span text) {
    bs_span name = bs_span_trim(text, " \t");
    bs_size size;
    return has_form_of_size(name) && bs_span_parse_size(name, &size, &(bs_error){0}) == BS_OK;
}

bool bs_read_variant_title(bs_span text, int64_t line, bs_size *title, bs_buffer *layout,
                           bs_emitter *out) {
    struct remark remark;
    bs_span words = bs_span_trim(text, " \t#/");
    if (bs_find_puzzle_word((bs_span){words.start, words.start + strcspn(words.start, "#:")},
                            SEPARATORS) ||
        is_small_puzzle(first_word(words))) {
        return false; // a puzzle that is commented out
    }
    if (!find_remark(text, line, &remark, out)) {
        return true;
    }
    if (!bs_size_is_set(remark.size) && !bs_span_find_size(text, &remark.size)) {
        *title = bs_size_is_variant(*title) && bs_span_is(words, "classic") ? BS_NO_SIZE : *title;
        return false;
    }
    // A title that goes on in words states no layout.
    bs_span first;
    bs_span stated = bs_span_of(bs_buffer_text(&out->stated_layout));
    bs_span_next_word(&(bs_span){stated.start, stated.end}, "/", &first);
    bs_buffer_truncate(layout, 0);
    bs_buffer_puts(layout, bs_looks_like_layout(first) ? stated.start : "");
    out->out_of_memory |= layout->failed;
    *title = remark.size;
    return false;
}
