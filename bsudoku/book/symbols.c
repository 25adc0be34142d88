#include "book/symbols.h"

#include <string.h>

#include "booklet/text.h"
#include "runtime/printable.h"

// In ems. Any more would touch the lines of a small cell.
#define MAX_INK 1.35

static bs_status check_ink(const struct group *group, const struct typeface *face,
                           const char *symbol) {
    BS_TRY(group_locate(group, "symbols", text_check(face, symbol, "list", group->error)));
    PangoLayout *layout = text_new(face, BOLD, symbol);
    PangoRectangle ink;
    gfx.pango_layout_get_extents(layout, &ink, NULL);
    gfx.g_object_unref(layout);
    if (ink.width == 0) {
        return group_fail(group, "symbols", "U+%04X prints nothing; give letters or pictures",
                          gfx.g_utf8_get_char(symbol));
    }
    return points(MAX(ink.width, ink.height)) > MAX_INK * REFERENCE_SIZE
               ? group_fail(group, "symbols", "'%s' is too large for a cell; choose another",
                            symbol)
               : BS_OK;
}

static bs_status add_symbol(const struct group *group, const struct typeface *face,
                            const char *start, const char *end, struct symbols *symbols) {
    if (symbols->count == BS_MAX_SIDE) {
        return group_fail(group, "symbols", "give at most %d", BS_MAX_SIDE);
    }
    char *symbol = strndup(start, (size_t)(end - start));
    BS_TRY(group_own(group, symbol));
    for (int i = 0; i < symbols->count; i++) {
        if (strcmp(symbol, symbols->items[i]) == 0) {
            return group_fail(group, "symbols",
                              "has '%s' twice; give different characters, such as \"ABCD\"",
                              symbol);
        }
    }
    symbols->items[symbols->count++] = symbol;
    return check_ink(group, face, symbol);
}

// A symbol is what a reader takes for one character, which may be several code points.
static bs_status split(const struct group *group, const struct typeface *face, const char *text,
                       struct symbols *symbols) {
    if (!is_printable(text)) {
        return group_fail(group, "symbols",
                          "must be one line of UTF-8, without control characters");
    }
    PangoLayout *layout = text_new(face, REGULAR, text);
    int count = 0;
    const PangoLogAttr *breaks = gfx.pango_layout_get_log_attrs_readonly(layout, &count);
    bs_status status = BS_OK;
    const char *end = text;
    for (int i = 1; i < count && status == BS_OK; i++) {
        end = gfx.g_utf8_find_next_char(end, NULL);
        if (breaks[i].is_cursor_position) {
            bool separates = breaks[i - 1].is_white || *text == ',';
            status = separates ? BS_OK : add_symbol(group, face, text, end, symbols);
            text = end;
        }
    }
    gfx.g_object_unref(layout);
    return status;
}

bs_status symbols_read(const struct group *group, const char *typeface, struct symbols *symbols) {
    int count = 0;
    BS_TRY(group_count_texts(group, "symbols", "ABCD", &count));
    if (count == 0) {
        return BS_OK;
    }
    symbols->count = 0;
    for (int i = 0; i < count; i++) {
        BS_TRY(split(group, &(struct typeface){.family = typeface},
                     group_text_at(group, "symbols", i), symbols));
    }
    return symbols->count > 0
               ? BS_OK
               : group_fail(group, "symbols", "give letters or pictures, such as \"ABCD\"");
}

void symbols_write(bs_buffer *out, const struct symbols *symbols) {
    for (int i = 0; i < symbols->count; i++) {
        bs_buffer_printf(out, "%s%s", i ? " " : "", symbols->items[i]);
    }
}

bs_noun symbols_noun(const struct symbols *symbols) {
    int letters = 0, pictures = 0;
    for (int i = 0; i < symbols->count; i++) {
        GUnicodeType type = gfx.g_unichar_type(gfx.g_utf8_get_char(symbols->items[i]));
        letters += type >= G_UNICODE_LOWERCASE_LETTER && type <= G_UNICODE_UPPERCASE_LETTER;
        pictures += type == G_UNICODE_OTHER_SYMBOL || type == G_UNICODE_MATH_SYMBOL;
    }
    if (symbols->count == 0) {
        return BS_NOUN_DIGIT;
    }
    return letters == symbols->count    ? BS_NOUN_LETTER
           : pictures == symbols->count ? BS_NOUN_PICTURE
                                        : BS_NOUN_SYMBOL;
}
