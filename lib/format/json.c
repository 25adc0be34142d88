// JSON: rows, arrays of rows, and grids as arrays. The input is cut into values here, so that a
// long file streams and a broken row spoils no other.
#include "format/formats.h"
#include "format/json_cells.h"
#include "format/names.h"

enum { LONGEST_VALUE = 16 << 20 };

struct json {
    bool in_array;      // an outer one, whose elements are read one by one
    bool after_element; // so a comma or the array's end comes next
    size_t length;      // of the value being read, which stays in the source until it is done
    bool found;         // a puzzle in it
    int depth;
    struct {
        bs_json_items items;
        bool expected; // any text among them is taken for a puzzle
    } open[BS_DEEPEST_NESTING];
};

// The length of the string that starts at `offset`, without its quotes, up to `limit`.
static size_t measure_string(bs_source *source, size_t offset, size_t limit) {
    size_t length = 0;
    while (length < limit && bs_source_peek(source, offset + 1 + length) >= ' ' &&
           bs_source_peek(source, offset + 1 + length) != '"') {
        length++;
    }
    return length;
}

static bool object_starts(bs_source *source, size_t offset) {
    size_t key = bs_source_skip_space(source, offset + 1);
    if (bs_source_peek(source, offset) != '{' || bs_source_peek(source, key) != '"') {
        return false;
    }
    size_t close = key + 1 + measure_string(source, key, 256);
    return bs_source_peek(source, close) == '"' &&
           bs_source_peek(source, bs_source_skip_space(source, close + 1)) == ':';
}

// Arrays of cells count only at the top, since further down they are more likely a program's
// source.
static bool starts(bs_source *source, size_t offset, bool at_top) {
    if (bs_source_peek(source, offset) != '{' && bs_source_peek(source, offset) != '[') {
        return false;
    }
    int depth = 0;
    size_t at = offset;
    while (depth <= BS_DEEPEST_NESTING && bs_source_peek(source, at) == '[') {
        at = bs_source_skip_space(source, at + 1);
        depth++;
    }
    if (object_starts(source, at) || depth > BS_DEEPEST_NESTING) {
        return true;
    }
    // A comma after the first cell tells JSON from NumPy's and QSudoku's brackets.
    int first = bs_source_peek(source, at);
    size_t end = first == '"' ? at + 2 + measure_string(source, at, 4 * BS_MAX_CELLS) : at;
    while (first != '"' && end < at + 4 &&
           bs_is_one_of(bs_source_peek(source, end), "0123456789.-nulNoe")) {
        end++;
    }
    int after = bs_source_peek(source, bs_source_skip_space(source, end));
    bool flat_row = depth == 1 && at == offset + 1 && end - at <= 4;
    return at_top && depth > 0 && end > at && !flat_row &&
           (after == ',' || (after == ']' && first == '"'));
}

struct scan {
    int depth;
    uint64_t arrays; // bit 0 for the innermost level
    int previous;    // the last byte that is not white space
};

// Where JSON Lines has a new row, and no JSON could go on.
static bool starts_next_row(bs_source *source, size_t at, const struct scan *scan) {
    bool value_fits = scan->previous == ':' || scan->previous == '[' ||
                      (scan->previous == ',' && scan->arrays & 1);
    return !value_fits && bs_source_peek(source, at) == '{';
}

// Moves past the string that starts at *at. False if its line ends first.
static bool skip_string(bs_source *source, size_t *at) {
    for (++*at; *at <= LONGEST_VALUE; ++*at) {
        int byte = bs_source_peek(source, *at);
        if (byte == '"' || byte == '\n' || byte == '\r' || byte == BS_SOURCE_END) {
            return byte == '"';
        }
        *at += byte == '\\' && bs_source_peek(source, *at + 1) >= ' ';
    }
    return true;
}

// Finds where the value at the front of the source ends. False after a fault.
static bool measure_value(bs_source *source, size_t *length, bs_emitter *out) {
    struct scan scan = {0};
    for (size_t at = 0; at <= LONGEST_VALUE; at++) {
        int byte = bs_source_peek(source, at);
        bool line_end = byte == '\n' || byte == '\r';
        bool cut = byte == BS_SOURCE_END || (byte == '"' && !skip_string(source, &at)) ||
                   (line_end && scan.depth > 0 && starts_next_row(source, at + 1, &scan));
        *length = at;
        if (cut) {
            bs_emit_fault(out, source->line, N_("the JSON is cut short"));
            return false;
        }
        if (scan.depth == 0 && at > 0 && (line_end || byte == ',' || byte == ']')) {
            return true;
        }
        if (byte == '{' || byte == '[') {
            scan.arrays = scan.arrays << 1 | (byte == '[');
            if (++scan.depth > BS_DEEPEST_NESTING) {
                bs_emit_fault(out, source->line,
                              N_("JSON nested deeper than the limit of %d levels"),
                              BS_DEEPEST_NESTING);
                return false;
            }
        } else if (byte == '}' || byte == ']') {
            scan.arrays >>= 1;
            if (--scan.depth <= 0) {
                *length = at + 1;
                return true;
            }
        }
        scan.previous = byte > ' ' ? byte : scan.previous;
    }
    bs_emit_fault(out, source->line,
                  N_("a JSON value longer than the limit of %d bytes; write one puzzle a line"),
                  LONGEST_VALUE);
    return false;
}

// After a value with no end: drops the lines up to the next that can start a row.
static void skip_to_next_row(struct json *json, bs_source *source) {
    do {
        bs_source_take_line(source, 0);
        bs_source_start_line(source);
    } while (bs_source_peek(source, 0) != BS_SOURCE_END &&
             !object_starts(source, json->in_array ? bs_source_skip_space(source, 0) : 0));
    json->after_element = false;
    json->in_array = json->in_array && bs_source_peek(source, 0) != BS_SOURCE_END;
}

// Emits the value if it is a puzzle, and else opens it for its parts.
static void visit(struct json *json, bs_span value, bool expected, int64_t line, bs_emitter *out) {
    if (bs_json_is_object(value) && bs_json_read_object(value, line, out)) {
        json->found = true;
    } else if (bs_json_is_grid(value) || bs_json_is_line(value) ||
               (expected && bs_json_is_string(value))) {
        json->found = true;
        bs_json_read_grid(value, BS_NO_SIZE, line, out);
    } else if (bs_json_is_array(value) || bs_json_is_object(value)) {
        json->open[json->depth].items = bs_json_open(value);
        json->open[json->depth++].expected = expected;
    }
}

static void visit_next(struct json *json, int64_t line, bs_emitter *out) {
    bs_json_items *items = &json->open[json->depth - 1].items;
    if (!bs_json_next(items)) {
        json->depth--;
    } else if (!items->keyed) {
        visit(json, items->value, json->open[json->depth - 1].expected, line, out);
    } else if (!bs_names_solution(items->key)) {
        visit(json, items->value, bs_puzzle_name_rank(items->key) > 0, line, out);
    }
}

static void end_value(struct json *json, bs_source *source, bs_emitter *out) {
    if (!json->found) {
        bs_emit_fault(out, source->line,
                      bs_size_is_set(out->last_size)
                          ? N_("the JSON has no \"puzzle\"")
                          : N_("JSON of a kind that is not read: it has no \"puzzle\""));
    }
    bs_source_take(source, json->length);
    json->length = 0;
    json->after_element = true;
    // Rows cut from an array keep their commas.
    bs_source_take(source, !json->in_array && bs_source_peek(source, 0) == ',');
}

static void start_value(struct json *json, bs_source *source, bs_emitter *out) {
    size_t length = 0;
    if (!measure_value(source, &length, out)) {
        skip_to_next_row(json, source);
        return;
    }
    bs_span text = {bs_source_bytes(source), bs_source_bytes(source) + length};
    const char *where = NULL;
    const char *fault = bs_json_check(text, BS_JSON, &where);
    json->length = length;
    json->found = fault;
    if (fault) {
        bs_span rest = {where, text.end};
        bs_span word;
        bs_span_next_word(&rest, " \t\r\n", &word);
        bs_emit_fault(out, source->line + bs_span_count((bs_span){text.start, where}, "\n"),
                      N_("bad JSON: %s near %s"), fault, bs_quote(word).text);
    } else {
        visit(json, bs_span_trim(text, " \t\r\n"), true, source->line, out);
    }
}

// An array of objects or of whole puzzles is a collection, and may be of any length.
static bool is_collection(bs_source *source) {
    size_t first = bs_source_skip_space(source, 1);
    return bs_source_peek(source, 0) == '[' &&
           (bs_source_peek(source, first) == '{' ||
            (bs_source_peek(source, first) == '"' &&
             measure_string(source, first, BS_LONGEST_ROW + 1) > BS_LONGEST_ROW));
}

static void read_token(struct json *json, bs_source *source, bs_emitter *out) {
    size_t space = bs_source_skip_space(source, 0);
    int next = bs_source_peek(source, space);
    if (space > 0) {
        bs_source_take(source, space);
    } else if (!json->in_array && is_collection(source)) {
        bs_source_take(source, 1);
        json->in_array = true;
        json->after_element = false;
    } else if (json->in_array && next == BS_SOURCE_END) {
        bs_emit_fault(out, source->line, N_("the file ends inside a JSON array"));
        json->in_array = false;
    } else if (json->in_array && (next == ']' || (next == ',' && json->after_element))) {
        bs_source_take(source, 1);
        json->in_array = next == ',';
        json->after_element = false;
    } else {
        start_value(json, source, out);
    }
}

static bool read_some(void *state, bs_source *source, bs_emitter *out) {
    struct json *json = state;
    if (json->depth > 0) {
        visit_next(json, source->line, out);
    } else {
        read_token(json, source, out);
    }
    if (json->length > 0 && json->depth == 0) {
        end_value(json, source, out);
    }
    return json->in_array || json->depth > 0;
}

const bs_document_format bs_json_format = {starts, sizeof(struct json), read_some, NULL};
