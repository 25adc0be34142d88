#include "format/emit.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "format/variant.h"

__attribute__((format(printf, 2, 0))) static void set_cause(bs_emitter *out, const char *format,
                                                            va_list arguments) {
    vsnprintf(out->cause, sizeof out->cause, format, arguments);
    // A cause may quote the input, and goes to terminals and web pages.
    for (char *at = out->cause; *at; at++) {
        *at = *at < ' ' || *at > '~' ? '?' : *at;
    }
    out->entry.cause = out->cause;
}

void bs_emit_fault(bs_emitter *out, int64_t line, const char *format, ...) {
    out->entry = (bs_entry){.kind = BS_ENTRY_MALFORMED, .line = line};
    va_list arguments;
    va_start(arguments, format);
    set_cause(out, format, arguments);
    va_end(arguments);
}

void bs_emit_caveat(bs_emitter *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    set_cause(out, format, arguments);
    va_end(arguments);
}

void bs_emit_puzzle(bs_emitter *out, int64_t line, bs_size size) {
    bs_size asked = out->options.size;
    if (!bs_settle_variant(out, line, &size)) {
        return;
    }
    bool variant = bs_size_is_variant(asked) || bs_size_is_variant(size);
    if (bs_size_is_set(asked) &&
        (variant ? !bs_size_equal(asked, size)
                 : bs_size_cell_count(asked) != bs_size_cell_count(size))) {
        bs_emit_fault(out, line, N_("a %s puzzle, but %s was asked for"), bs_size_name(size).text,
                      bs_size_name(asked).text);
        return;
    }
    out->last_size = bs_size_is_set(asked) && out->options.fixed_boxes ? asked : size;
    out->entry = (bs_entry){.kind = BS_ENTRY_PUZZLE,
                            .line = line,
                            .size = out->last_size,
                            .grid = out->grid,
                            .layout = bs_size_has_pieces(size) ? out->layout.text : NULL};
}

void bs_emit_field(bs_emitter *out, bs_span name, bs_span value) {
    bs_buffer_append(&out->fields, name.start, (size_t)bs_span_length(name));
    bs_buffer_putc(&out->fields, '\0');
    bs_buffer_append(&out->fields, value.start, (size_t)bs_span_length(value));
    bs_buffer_putc(&out->fields, '\0');
}

const bs_shape *bs_emitter_shape(bs_emitter *out, bs_size size) {
    const bs_shape *shape = bs_shape_cache_get(&out->shapes, size);
    out->out_of_memory = out->out_of_memory || !shape;
    return shape;
}

const bs_shape *bs_emitted_shape(bs_emitter *out) {
    if (!out->entry.layout) {
        return bs_emitter_shape(out, out->entry.size);
    }
    const bs_shape *shape = NULL;
    bs_error error;
    bool made =
        bs_shape_for(&out->slot, out->entry.size, out->entry.layout, &shape, &error) == BS_OK;
    out->out_of_memory |= !made;
    return made ? shape : NULL;
}

void bs_forget_stated(bs_emitter *out) {
    out->stated_size = BS_NO_SIZE;
    bs_buffer_truncate(&out->stated_layout, 0);
}

void bs_emitter_free(bs_emitter *out) {
    bs_shape_cache_clear(&out->shapes);
    free(out->slot.shape);
    bs_buffer_free(&out->fields);
    bs_buffer_free(&out->stated_layout);
}

void bs_note_glyph(bs_emitter *out, bs_glyph glyph, bs_span text) {
    bs_name *name = glyph == BS_OTHER ? &out->stray : glyph == BS_MISSING ? &out->missing : NULL;
    if (name && !name->text[0] && bs_span_length(text) > 1) {
        *name = bs_quote(text);
    }
}

bs_name bs_name_glyph(const bs_emitter *out, bs_glyph glyph) {
    bs_name name;
    if (glyph == BS_MISSING) {
        return out->missing.text[0] ? out->missing : (bs_name){N_("a stray NaN, None or -1")};
    }
    if (glyph == BS_OTHER) {
        return out->stray.text[0] ? out->stray : (bs_name){N_("a character outside ASCII")};
    }
    if (glyph == BS_NUMBER + BS_LARGE_NUMBER) {
        return out->stray.text[0] ? out->stray : (bs_name){N_("a number of three digits or more")};
    }
    if (glyph >= BS_NUMBER) {
        snprintf(name.text, sizeof name.text, "%d", glyph - BS_NUMBER);
    } else {
        snprintf(name.text, sizeof name.text, bs_is_digit(glyph) ? "%c" : "'%c'", glyph);
    }
    return name;
}

// No values, and a mark such as '*' for where they would stand.
static bool is_pattern(const bs_glyph_grid *grid, const uint8_t *values) {
    int count = bs_size_cell_count(grid->size);
    int clues = 0;
    for (int cell = 0; cell < count; cell++) {
        if (values[cell]) {
            return false;
        }
        clues += !bs_is_one_of(grid->glyphs[cell], ".0_- ");
    }
    return clues > 0 && memcmp(grid->glyphs, grid->glyphs + 1, (size_t)count - 1) != 0;
}

void bs_emit_glyphs(bs_emitter *out, const bs_glyph_grid *grid) {
    bs_name symbols;
    bs_first_symbol first;
    int bad = bs_alphabet_decode(grid, out->grid, &first, &symbols);
    if (bad == BS_NO_CELL && is_pattern(grid, out->grid)) {
        bs_emit_fault(out, grid->line,
                      N_("a pattern of clues with no values, which is not a puzzle"));
        return;
    }
    if (bad == BS_NO_CELL) {
        bs_emit_puzzle(out, grid->line, grid->size);
        out->entry.first_symbol = first;
        return;
    }
    const bs_shape *shape = bs_emitter_shape(out, grid->size);
    if (shape) {
        bs_cell cell = shape->cells[bad];
        bs_emit_fault(out, grid->row_lines ? grid->row_lines[cell.row] : grid->line,
                      N_("row %d, column %d: %s is not allowed in a %s puzzle (%s)"), cell.row + 1,
                      cell.column + 1, bs_name_glyph(out, grid->glyphs[bad]).text, shape->name.text,
                      symbols.text);
    }
}
