// HoDoKu's positions, "5+3.+7...:199 297", alone or in a line of its library:
// ":technique:candidates:cells:removed candidates:eliminations:placements:extra".
#include "format/formats.h"
#include "format/position.h"

#define FIELD_END ":\t,;#|\"'`[]()<>"
#define CELLS_END FIELD_END " "

enum { SIDE = 9, CELLS = SIDE * SIDE };

// The text after ":0603-1:3:". {0} if it does not start so.
static bs_span after_technique(bs_span text) {
    bs_span code;
    if (!bs_span_starts(text, ":") || !bs_span_next_word(&text, ":", &code) ||
        bs_span_length(code) < 4 || bs_span_length(code) > 8 || text.start == text.end ||
        !bs_span_only((bs_span){code.start, code.start + 4}, BS_DIGITS)) {
        return (bs_span){0};
    }
    const char *colon = memchr(text.start + 1, ':', (size_t)bs_span_length(text) - 1);
    return colon && colon - text.start < 2 * SIDE ? (bs_span){colon + 1, text.end} : (bs_span){0};
}

// Takes the text up to one of `ends`.
static bs_span take_field(bs_span *rest, const char *ends) {
    bs_span field = {rest->start, rest->start};
    while (field.end < rest->end && !bs_is_one_of(*field.end, ends)) {
        field.end++;
    }
    rest->start = field.end;
    return field;
}

static bool has_entries(bs_span cells) {
    int length = bs_span_length(cells);
    const char *plus =
        length > BS_LONGEST_ROW ? memchr(cells.start, '+', (size_t)length - 1) : NULL;
    return plus && bs_span_count(cells, "123456789") > 0 &&
           10 * bs_span_count(cells, BS_DIGITS "._+") >= 9 * length;
}

bool bs_is_hodoku(bs_span text) {
    return after_technique(text).start || has_entries(take_field(&text, CELLS_END));
}

// Each is a digit, a row and a column. Returns the first word that is not, or {0}.
static bs_span read_removed(bs_span field, bs_mask *removed) {
    for (bs_span word; bs_span_next_word(&field, " ", &word);) {
        if (bs_span_length(word) != 3 || !bs_span_only(word, "123456789")) {
            return word;
        }
        removed[(word.start[1] - '1') * SIDE + word.start[2] - '1'] |=
            bs_mask_of(word.start[0] - '0');
    }
    return (bs_span){0};
}

// With no plus and no technique, only candidates of empty cells tell a position from an id.
static bool removes_from_empty_cells(bs_span cells, const bs_mask *removed) {
    bool any = false;
    for (int cell = 0; bs_span_length(cells) == CELLS && cell < CELLS; cell++) {
        if (removed[cell] && !bs_is_one_of(cells.start[cell], ".0")) {
            return false;
        }
        any = any || removed[cell];
    }
    return any;
}

static void emit_position(bs_span text, const bs_mask *removed, int64_t line, bs_emitter *out) {
    bs_cells cells = {0};
    bool entered[CELLS] = {0};
    for (const char *at = text.start; at < text.end; at++) {
        if (*at != '+') {
            bs_cells_add(&cells, (bs_glyph)*at);
        } else if (at + 1 == text.end || at[1] < '1' || at[1] > '9') {
            bs_emit_fault(out, line, N_("the '+' after cell %d has no value"), cells.count);
            return;
        } else if (cells.count < CELLS) {
            entered[cells.count] = true;
        }
    }
    bs_emit_cells(out, line, cells.glyphs, cells.count, BS_SIZE_9X9);
    const bs_shape *shape = bs_emitter_shape(out, BS_SIZE_9X9);
    if (out->entry.kind != BS_ENTRY_PUZZLE || !shape) {
        return;
    }
    bool any_removed = false;
    bs_grid_candidates(shape, out->grid, out->candidates);
    for (int cell = 0; cell < CELLS; cell++) {
        any_removed = any_removed || removed[cell];
    }
    for (int cell = 0; cell < CELLS; cell++) {
        out->candidates[cell] &= any_removed ? ~removed[cell] : 0;
        out->entries[cell] = entered[cell] ? out->grid[cell] : 0;
        out->grid[cell] = entered[cell] ? 0 : out->grid[cell];
    }
    bs_emit_progress(out, false);
}

bool bs_read_hodoku(bs_span text, int64_t line, bs_emitter *out) {
    bs_span library = after_technique(text);
    bs_span rest = library.start ? library : text;
    bs_span cells = take_field(&rest, CELLS_END);
    bool certain = has_entries(cells) || (library.start && bs_span_length(cells) > BS_LONGEST_ROW);
    if (!certain && bs_span_length(cells) != CELLS) {
        return false;
    }
    bs_mask removed[CELLS] = {0};
    bs_span bad = {0};
    if (bs_span_starts(rest, ":")) {
        rest.start++;
        bad = read_removed(take_field(&rest, FIELD_END), removed);
    }
    if (!certain && (bad.start || !removes_from_empty_cells(cells, removed))) {
        return false;
    }
    if (bad.start) {
        bs_emit_fault(out, line, N_("%s is not a removed candidate: a digit, a row and a column"),
                      bs_quote(bad).text);
    } else {
        emit_position(cells, removed, line, out);
    }
    return true;
}
