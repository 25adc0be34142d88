#include "format/window.h"

#include "format/json.h"
#include "format/opensudoku.h"

enum { KEPT_CAPACITY = 4096 };

bs_syntax bs_window_next_syntax(bs_window *window) {
    bs_source *source = window->source;
    if (window->skipping) {
        bs_source_take_line(source, 0);
        window->skipping = false;
    }
    bs_source_start_line(source);
    size_t indent = 0;
    while (indent < KEPT_CAPACITY && bs_is_space(bs_source_peek(source, indent))) {
        indent++;
    }
    int first = bs_source_peek(source, indent);
    if ((first == '{' || first == '[') && bs_json_starts(source, indent, !window->past_top)) {
        return BS_SYNTAX_JSON;
    }
    return first == '<' && bs_opensudoku_starts(source, indent) ? BS_SYNTAX_XML : BS_SYNTAX_LINES;
}

static bool load_line(bs_window *window) {
    bs_source *source = window->source;
    if (bs_window_next_syntax(window) != BS_SYNTAX_LINES ||
        bs_source_peek(source, 0) == BS_SOURCE_END) {
        return false;
    }
    bs_line *line = &window->lines[(window->first + window->count) % BS_WINDOW_LINES];
    size_t length = bs_source_measure_line(source, BS_LONGEST_LINE);
    line->number = source->line;
    line->too_long = length > BS_LONGEST_LINE;
    window->skipping = line->too_long;
    if (line->too_long) {
        bs_plain_from_utf8(&line->storage, "?", 1);
    } else {
        bs_plain_from_utf8(&line->storage, bs_source_bytes(source), length);
        bs_source_take_line(source, length);
    }
    if (line->storage.failed) {
        bs_source_fail_memory(source);
        return false;
    }
    const char *text = bs_buffer_text(&line->storage);
    line->text = (bs_span){text, text + line->storage.length};
    if (!window->past_top) {
        char first = text[strspn(text, " \t")];
        window->seen_text = window->seen_text || first;
        window->past_top = first && !bs_is_one_of(first, "#/`");
    }
    window->count++;
    return true;
}

const bs_line *bs_window_peek(bs_window *window, int index) {
    while (window->count <= index) {
        if (window->count == BS_WINDOW_LINES || !load_line(window)) {
            return NULL;
        }
    }
    return &window->lines[(window->first + index) % BS_WINDOW_LINES];
}

void bs_window_drop(bs_window *window, int count) {
    for (int i = 0; i < count; i++) {
        bs_buffer *storage = &window->lines[window->first].storage;
        if (storage->capacity > KEPT_CAPACITY) {
            bs_buffer_free(storage);
        }
        window->count--;
        window->first = window->count ? (window->first + 1) % BS_WINDOW_LINES : 0;
    }
}

void bs_window_free(bs_window *window) {
    for (int i = 0; i < BS_WINDOW_LINES; i++) {
        bs_buffer_free(&window->lines[i].storage);
    }
}
