#include "booklet/text.h"

#include <stdio.h>
#include <string.h>

#include "base/label.h"

// Other scripts fall back on whichever installed font has them.
#define FAMILIES "Liberation Sans,DejaVu Sans,sans-serif"
#define WIDE_RANGE_FAMILIES "DejaVu Sans,sans-serif"

#define LEADING 1.2
#define HEADING_PADDING (1 * MM)
enum { HEADING_MAX_SIZE = 17, HEADING_MIN_SIZE = 6, TITLE_MIN_SIZE = 5 };

static const char *families_of(const struct typeface *face) {
    return face && face->family ? face->family : FAMILIES;
}

static double least_of(const struct typeface *face) {
    return face ? face->least : 0;
}

static PangoFontDescription *describe_font(const char *families, enum weight weight, int size) {
    PangoFontDescription *font = gfx.pango_font_description_new();
    gfx.pango_font_description_set_family_static(font, families);
    gfx.pango_font_description_set_weight(font,
                                          weight == BOLD ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    gfx.pango_font_description_set_size(font, size * PANGO_SCALE);
    return font;
}

static void set_font(PangoLayout *layout, const char *families, enum weight weight, int size) {
    PangoFontDescription *font = describe_font(families, weight, size);
    gfx.pango_layout_set_font_description(layout, font);
    gfx.pango_font_description_free(font);
}

bs_status typeface_check(const char *family, bs_error *error) {
    // pango always finds some font, so ask fontconfig.
    FcPattern *wanted = gfx.FcPatternBuild(NULL, FC_FAMILY, FcTypeString, family, NULL);
    FcFontSet *fonts = wanted ? gfx.FcFontList(NULL, wanted, NULL) : NULL;
    bool installed = fonts && fonts->nfont > 0;
    if (fonts) {
        gfx.FcFontSetDestroy(fonts);
    }
    if (wanted) {
        gfx.FcPatternDestroy(wanted);
    }
    return installed ? BS_OK
                     : bs_fail(error, BS_INVALID,
                               "'%.80s' is not installed; name a family that 'fc-list : family' "
                               "lists, such as \"Liberation Serif\"",
                               family);
}

void text_draw_line(cairo_t *cairo, PangoLayout *text, int line, double x, double baseline,
                    double size) {
    gfx.cairo_save(cairo);
    gfx.cairo_move_to(cairo, x, baseline);
    gfx.cairo_scale(cairo, size / REFERENCE_SIZE, size / REFERENCE_SIZE);
    gfx.pango_cairo_show_layout_line(cairo, gfx.pango_layout_get_line_readonly(text, line));
    gfx.cairo_restore(cairo);
    gfx.cairo_new_path(cairo);
}

static double label_show(cairo_t *cairo, struct label label, PangoLayout *layout) {
    PangoRectangle extent;
    gfx.pango_layout_get_extents(layout, NULL, &extent);
    double least = least_of(label.face);
    double size =
        MIN(MAX(label.size, least), label.max_width * REFERENCE_SIZE / points(extent.width));
    if (size < least) {
        return 0;
    }
    double width = points(extent.width) * size / REFERENCE_SIZE;
    text_draw_line(cairo, layout, 0, label.ends_at_x ? label.x - width : label.x, label.baseline,
                   size);
    return width;
}

double label_draw(cairo_t *cairo, struct label label, const char *text) {
    PangoLayout *layout = text_new(label.face, label.weight, text);
    double width = label_show(cairo, label, layout);
    gfx.g_object_unref(layout);
    return width;
}

static int break_lines(PangoLayout *layout, double width, double size) {
    gfx.pango_layout_set_width(layout, (int)(width / size * REFERENCE_SIZE * PANGO_SCALE));
    return gfx.pango_layout_get_line_count(layout);
}

void paragraph_draw(cairo_t *cairo, const struct typeface *face, struct rectangle area, double size,
                    const char *text) {
    PangoLayout *layout = text_new(face, REGULAR, text);
    while (break_lines(layout, area.width, size) * LEADING * size > area.height) {
        size *= 0.98;
    }
    // Lines of even length leave no word alone on the last.
    int lines = gfx.pango_layout_get_line_count(layout);
    while (lines > 1 && break_lines(layout, area.width - size, size) == lines) {
        area.width -= size;
    }
    break_lines(layout, area.width, size);
    for (int line = 0; line < lines; line++) {
        text_draw_line(cairo, layout, line, area.x, area.y + (line + 1) * LEADING * size, size);
    }
    gfx.g_object_unref(layout);
}

static bs_numeral code_point(gunichar character) {
    bs_numeral name;
    snprintf(name.text, sizeof name.text, "U+%04X", character);
    return name;
}

bs_status heading_check(const char *text, bs_error *error) {
    if (!gfx.g_utf8_validate(text, -1, NULL)) {
        return bs_fail(error, BS_INVALID, N_("the title is not valid UTF-8"));
    }
    int length = 0;
    for (const char *next = text; *next; next = gfx.g_utf8_find_next_char(next, NULL)) {
        gunichar character = gfx.g_utf8_get_char(next);
        GUnicodeType type = gfx.g_unichar_type(character);
        if (type == G_UNICODE_CONTROL || type == G_UNICODE_LINE_SEPARATOR ||
            type == G_UNICODE_PARAGRAPH_SEPARATOR) {
            return bs_fail(error, BS_INVALID,
                           N_("the title must be one line, without control characters; it has %s"),
                           code_point(character).text);
        }
        length++;
    }
    if (length > BOOKLET_MAX_TITLE) {
        return bs_fail(error, BS_INVALID, N_("the title has %d characters; the most is %d"), length,
                       BOOKLET_MAX_TITLE);
    }
    return BS_OK;
}

// Chinese, Japanese and Korean draw the characters they share differently. Kana or Hangul among
// them tell which is meant, and otherwise $PANGO_LANGUAGE may. NULL for other scripts.
static PangoLanguage *language_of(const char *text) {
    bool has_han = false;
    for (const char *next = text; *next; next = gfx.g_utf8_find_next_char(next, NULL)) {
        GUnicodeScript script = gfx.g_unichar_get_script(gfx.g_utf8_get_char(next));
        if (script == G_UNICODE_SCRIPT_HIRAGANA || script == G_UNICODE_SCRIPT_KATAKANA) {
            return gfx.pango_language_from_string("ja");
        }
        if (script == G_UNICODE_SCRIPT_HANGUL) {
            return gfx.pango_language_from_string("ko");
        }
        has_han |= script == G_UNICODE_SCRIPT_HAN;
    }
    if (!has_han) {
        return NULL;
    }
    PangoLanguage *preferred = gfx.pango_script_get_sample_language(PANGO_SCRIPT_HAN);
    return preferred ? preferred : gfx.pango_language_from_string("zh-cn");
}

static void set_language(PangoLayout *layout, const char *text) {
    PangoLanguage *language = language_of(text);
    if (!language) {
        return;
    }
    PangoAttrList *attributes = gfx.pango_attr_list_new();
    gfx.pango_attr_list_insert(attributes, gfx.pango_attr_language_new(language));
    gfx.pango_layout_set_attributes(layout, attributes);
    gfx.pango_attr_list_unref(attributes);
}

PangoLayout *text_new(const struct typeface *face, enum weight weight, const char *text) {
    PangoLayout *layout = gfx.pango_layout_new(graphics_text_context());
    set_font(layout, families_of(face), weight, REFERENCE_SIZE);
    gfx.pango_layout_set_text(layout, text, -1);
    set_language(layout, text);
    return layout;
}

// The first character that would print as a box, or 0.
static gunichar find_missing(PangoLayout *layout) {
    for (GSList *line = gfx.pango_layout_get_lines_readonly(layout); line; line = line->next) {
        for (GSList *run = ((PangoLayoutLine *)line->data)->runs; run; run = run->next) {
            const PangoGlyphString *glyphs = ((PangoGlyphItem *)run->data)->glyphs;
            for (int i = 0; i < glyphs->num_glyphs; i++) {
                if (glyphs->glyphs[i].glyph & PANGO_GLYPH_UNKNOWN_FLAG) {
                    return glyphs->glyphs[i].glyph & ~PANGO_GLYPH_UNKNOWN_FLAG;
                }
            }
        }
    }
    return 0;
}

static bs_status check_fonts(PangoLayout *text, const char *what, bs_error *error) {
    gunichar missing = find_missing(text);
    if (!missing) {
        return BS_OK;
    }
    char character[8] = "";
    gfx.g_unichar_to_utf8(missing, character);
    if (strcmp(what, "title") == 0) { // the one text that a site's reader gives
        return bs_fail(error, BS_INVALID,
                       N_("no installed font has the title's character '%s' (%s); the Noto fonts "
                          "cover most scripts"),
                       character, code_point(missing).text);
    }
    return bs_fail(error, BS_INVALID,
                   "no installed font has the %s's character '%s' (%s); the Noto fonts "
                   "cover most scripts",
                   what, character, code_point(missing).text);
}

bs_status text_check(const struct typeface *face, const char *text, const char *what,
                     bs_error *error) {
    if (!gfx.g_utf8_validate(text, -1, NULL)) {
        return bs_fail(error, BS_INVALID, "the %s is not valid UTF-8", what);
    }
    PangoLayout *layout = text_new(face, REGULAR, text);
    bs_status status = check_fonts(layout, what, error);
    gfx.g_object_unref(layout);
    return status;
}

bs_status label_draw_title(cairo_t *cairo, struct label label, const char *title, bs_error *error) {
    if (!gfx.g_utf8_validate(title, -1, NULL)) {
        return bs_fail(error, BS_INVALID, N_("the title is not valid UTF-8"));
    }
    PangoLayout *layout = text_new(label.face, label.weight, title);
    double widest = label.max_width * REFERENCE_SIZE / MAX(TITLE_MIN_SIZE, least_of(label.face));
    gfx.pango_layout_set_width(layout, (int)(widest * PANGO_SCALE));
    gfx.pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    bs_status status = check_fonts(layout, "title", error);
    if (status == BS_OK) {
        label_show(cairo, label, layout);
    }
    gfx.g_object_unref(layout);
    return status;
}

static bool needs_one_font(PangoLayout *layout, const char *families) {
    set_font(layout, families, BOLD, HEADING_MAX_SIZE);
    const PangoFont *first = NULL;
    for (GSList *line = gfx.pango_layout_get_lines_readonly(layout); line; line = line->next) {
        for (GSList *run = ((PangoLayoutLine *)line->data)->runs; run; run = run->next) {
            const PangoFont *font = ((PangoGlyphItem *)run->data)->item->analysis.font;
            if (first && font != first) {
                return false;
            }
            first = font;
        }
    }
    return true;
}

// A title that is all in the second typeface looks better than one that borrows its accented
// letters from it.
static const char *choose_families(PangoLayout *layout) {
    return !needs_one_font(layout, FAMILIES) && needs_one_font(layout, WIDE_RANGE_FAMILIES)
               ? WIDE_RANGE_FAMILIES
               : FAMILIES;
}

bs_status heading_new(const char *text, struct rectangle header, PangoLayout **heading,
                      bs_error *error) {
    PangoLayout *layout = *heading = gfx.pango_layout_new(graphics_text_context());
    gfx.pango_layout_set_text(layout, text, -1);
    gfx.pango_layout_set_width(layout, (int)(header.width * PANGO_SCALE));
    gfx.pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    set_language(layout, text);
    const char *families = choose_families(layout);
    for (int size = HEADING_MAX_SIZE; size >= HEADING_MIN_SIZE; size--) {
        set_font(layout, families, BOLD, size);
        BS_TRY(check_fonts(layout, "title", error));
        PangoRectangle extent;
        gfx.pango_layout_get_extents(layout, NULL, &extent);
        if (points(extent.height) <= header.height - HEADING_PADDING) {
            return BS_OK;
        }
    }
    return bs_fail(error, BS_INVALID, N_("the title is too long for the top of this page"));
}

void heading_draw(cairo_t *cairo, PangoLayout *heading, struct rectangle header) {
    PangoRectangle extent;
    gfx.pango_layout_get_extents(heading, NULL, &extent);
    gfx.cairo_move_to(cairo, header.x,
                      header.y + header.height - HEADING_PADDING - points(extent.height));
    gfx.pango_cairo_show_layout(cairo, heading);
    gfx.cairo_new_path(cairo);
}

void heading_free(PangoLayout *heading) {
    if (heading) {
        gfx.g_object_unref(heading);
    }
}

// False if the font lacks the symbol.
static bool measure_symbol(struct symbol_font *font, cairo_scaled_font_t *scaled, int value) {
    char symbol = value ? bs_symbol(value) : '0';
    cairo_glyph_t glyph = {0};
    cairo_glyph_t *glyphs = &glyph;
    int count = 1;
    gfx.cairo_scaled_font_text_to_glyphs(scaled, 0, 0, &symbol, 1, &glyphs, &count, NULL, NULL,
                                         NULL);
    cairo_text_extents_t extents;
    gfx.cairo_scaled_font_glyph_extents(scaled, &glyph, 1, &extents);
    font->glyphs[value] = glyph.index;
    font->widths[value] = extents.x_advance / REFERENCE_SIZE;
    if (value == 1) {
        font->height = extents.height / REFERENCE_SIZE;
    }
    return glyph.index != 0;
}

static bs_status load_font(struct symbol_font *font, const struct typeface *face,
                           enum weight weight, bs_error *error) {
    font->least = least_of(face);
    PangoFontDescription *description = describe_font(families_of(face), weight, REFERENCE_SIZE);
    font->font = gfx.pango_context_load_font(graphics_text_context(), description);
    gfx.pango_font_description_free(description);

    cairo_scaled_font_t *scaled =
        font->font ? gfx.pango_cairo_font_get_scaled_font((PangoCairoFont *)font->font) : NULL;
    for (int value = 0; value <= BS_MAX_SIDE; value++) {
        if (!scaled || !measure_symbol(font, scaled, value)) {
            return bs_fail(error, BS_FAILED,
                           "no font with digits and Latin letters is installed; booklets are "
                           "designed for Liberation Sans");
        }
    }
    font->face = gfx.cairo_scaled_font_get_font_face(scaled);
    return BS_OK;
}

bs_status symbol_fonts_load(struct symbol_font fonts[WEIGHT_COUNT], const struct typeface *face,
                            bs_error *error) {
    BS_TRY(load_font(&fonts[REGULAR], face, REGULAR, error));
    return load_font(&fonts[BOLD], face, BOLD, error);
}

void stand_in_draw(cairo_t *cairo, const struct symbol_font *font, int value, double x, double y,
                   double size) {
    PangoLayout *symbol = font->stand_ins[value - 1];
    PangoLayoutLine *line = gfx.pango_layout_get_line_readonly(symbol, 0);
    PangoRectangle ink;
    gfx.pango_layout_line_get_extents(line, &ink, NULL);
    double scale = size / REFERENCE_SIZE;
    // Letters share a baseline, and pictures are centred by their ink.
    bool is_letter =
        ((PangoGlyphItem *)line->runs->data)->item->analysis.script > PANGO_SCRIPT_INHERITED;
    double drop = is_letter ? size * font->height / 2 : -scale * points(ink.y + ink.height / 2);
    text_draw_line(cairo, symbol, 0, x - scale * points(ink.x + ink.width / 2), y + drop, size);
}

void symbol_fonts_free(struct symbol_font fonts[WEIGHT_COUNT]) {
    for (int weight = 0; weight < WEIGHT_COUNT && fonts[weight].font; weight++) {
        gfx.g_object_unref(fonts[weight].font);
    }
}
