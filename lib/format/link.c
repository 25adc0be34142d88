// Links to f-puzzles and SudokuPad: finding the puzzle in one, and unpacking it.
#include "format/link.h"

#include "format/formats.h"
#include "format/lz_string.h"

static bool take_prefix(bs_span *text, const char *prefix) {
    bool there = bs_span_starts(*text, prefix);
    text->start += there ? strlen(prefix) : 0;
    return there;
}

static bool skip_past(bs_span *text, const char *word) {
    const char *end = bs_span_find(*text, bs_span_of(word));
    text->start = end ? end : text->start;
    return end;
}

static void read_packed(bs_span packed, bool is_fpuzzles, int64_t line, bs_emitter *out) {
    bs_buffer text = {0};
    const char *fault = bs_lz_unpack(packed, &text);
    bs_span puzzle = bs_span_trim(bs_span_of(bs_buffer_text(&text)), " \t\r\n");
    bs_json_dialect dialect = is_fpuzzles || strchr(puzzle.start, '"') ? BS_JSON : BS_JSON_ZIPPED;
    const char *where = NULL;
    if (text.failed) {
        out->out_of_memory = true;
    } else if (fault || !bs_json_is_object(puzzle) || bs_json_check(puzzle, dialect, &where)) {
        bs_emit_fault(out, line, "%s",
                      fault ? fault : N_("the link is damaged, or holds no puzzle"));
    } else {
        (is_fpuzzles ? bs_read_fpuzzles : bs_read_sudokupad)(puzzle, line, out);
    }
    bs_buffer_free(&text);
}

// SudokuPad's "scf": a character of base 60 is a cell, and ten times the empty cells after it.
static void read_compact(bs_span packed, int64_t line, bs_emitter *out) {
    bs_cells cells = {0};
    for (; packed.start < packed.end && cells.count < 81; packed.start++) {
        int code = bs_base36(*packed.start) + (*packed.start >= 'a' ? 26 : 0);
        bs_cells_add(&cells, bs_base36(*packed.start) >= 0 && code < 60 ? '0' + code % 10 : '?');
        for (int i = 0; i < code / 10; i++) {
            bs_cells_add(&cells, '0');
        }
    }
    if (packed.start < packed.end) {
        bs_emit_fault(out, line,
                      N_("%s follows the link's cells, and may be a rule that is not supported"),
                      bs_quote(packed).text);
    } else {
        bs_emit_cells(out, line, cells.glyphs, cells.count, BS_SIZE_9X9);
    }
}

// Leaves what the address gives its site to load. False if it is no address of these sites.
static bool skip_address(bs_span *link) {
    if (skip_past(link, "f-puzzles.com/")) {
        return skip_past(link, "load=") || skip_past(link, "id=");
    }
    if (!skip_past(link, "sudokupad.app/") && !skip_past(link, "sudokupad.svencodes.com/") &&
        !skip_past(link, "crackingthecryptic.com/")) {
        return false;
    }
    if (!skip_past(link, "puzzleid=")) {
        take_prefix(link, "sudoku/");
        take_prefix(link, "puzzle/");
    }
    return link->start < link->end;
}

bool bs_read_link(bs_span word, bool alone, int64_t line, bs_emitter *out) {
    enum { LONGEST_ID = 16, LONGEST_NAME = 60 };
    bool addressed = memchr(word.start, '/', (size_t)bs_span_length(word)) && skip_address(&word);
    bs_span data;
    bs_span_next_word(&word, "?&#", &data);
    bool packed = bs_span_length(data) > LONGEST_NAME;
    bool named = packed && (take_prefix(&data, "fpuzzles") || take_prefix(&data, "fpuz"));
    // "N4Ig" is how {" is packed.
    if (!addressed &&
        !(packed && (bs_span_starts(data, "N4Ig") || bs_span_starts(data, "sclN4")))) {
        return false;
    }
    if (packed && !named && (take_prefix(&data, "scl") || take_prefix(&data, "ctc"))) {
        read_packed(data, false, line, out);
    } else if (bs_span_length(data) > LONGEST_ID && take_prefix(&data, "scf")) {
        read_compact(bs_span_trim(data, "."), line, out);
    } else if (packed && bs_span_only(data, BS_DIGITS ".")) {
        return false;
    } else if (packed) {
        read_packed(data, true, line, out);
    } else if (alone) {
        bs_emit_fault(out, line,
                      N_("a short link, which holds no grid; open it and copy the long one"));
    }
    return out->entry.kind != BS_ENTRY_END || out->out_of_memory;
}
