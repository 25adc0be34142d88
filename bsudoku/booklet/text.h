// Type: labels, the heading, and the symbols in cells.
#pragma once

#include "board/grid.h"
#include "booklet/graphics.h"
#include "booklet/layout.h"

enum weight { REGULAR, BOLD, WEIGHT_COUNT };

// A book's type. Where one is asked for, NULL or {0} is the booklets' own.
struct typeface {
    const char *family;
    double least; // no text is set smaller
};

// Text is laid out at this one size and scaled, so that pango keeps only one font of each weight.
enum { REFERENCE_SIZE = 100 };

static inline double points(int pango_units) {
    return (double)pango_units / PANGO_SCALE;
}

// BS_INVALID unless the family is installed.
bs_status typeface_check(const char *family, bs_error *error);

// UTF-8 in any script, at the reference size. Free it with g_object_unref.
PangoLayout *text_new(const struct typeface *face, enum weight weight, const char *text);
void text_draw_line(cairo_t *cairo, PangoLayout *text, int line, double x, double baseline,
                    double size);

// BS_INVALID if no font has one of the characters. `what` is the text's name in the error.
bs_status text_check(const struct typeface *face, const char *text, const char *what,
                     bs_error *error);

struct label {
    double x, baseline;
    double size;
    double max_width; // a wider label is set smaller
    enum weight weight;
    bool ends_at_x;
    const struct typeface *face;
};

// Draws one line and returns its width. One that is too wide at the face's least size is left out.
double label_draw(cairo_t *cairo, struct label label, const char *text);

// Draws lines broken to the area's width, smaller than `size` if they would overrun its height.
void paragraph_draw(cairo_t *cairo, const struct typeface *face, struct rectangle area, double size,
                    const char *text);

// Draws a user's line, in any script. One that would be too small to read is cut short instead.
// BS_INVALID if it is not UTF-8, or no font has one of its characters.
bs_status label_draw_title(cairo_t *cairo, struct label label, const char *title, bs_error *error);

// Refuses text that is not one short line of UTF-8.
bs_status heading_check(const char *text, bs_error *error);

// Sets text, in any script, as large as fits the header. Free it whatever the status.
bs_status heading_new(const char *text, struct rectangle header, PangoLayout **heading,
                      bs_error *error);
void heading_draw(cairo_t *cairo, PangoLayout *heading, struct rectangle header);
void heading_free(PangoLayout *heading);

// The glyphs of 0-9 and A-W, which spare each of a booklet's many cells a trip through pango.
// Lengths are for a size of one point.
struct symbol_font {
    PangoFont *font;
    cairo_font_face_t *face;
    double height;                         // of a digit
    unsigned long glyphs[BS_MAX_SIDE + 1]; // by value
    double widths[BS_MAX_SIDE + 1];
    double least;                  // the typeface's
    PangoLayout *const *stand_ins; // a book's letters or pictures, by value from 1; or NULL
};

// Start from {0}, and free them whatever the status.
bs_status symbol_fonts_load(struct symbol_font fonts[WEIGHT_COUNT], const struct typeface *face,
                            bs_error *error);
void symbol_fonts_free(struct symbol_font fonts[WEIGHT_COUNT]);
// Draws the stand-in for a value, centred on the point.
void stand_in_draw(cairo_t *cairo, const struct symbol_font *font, int value, double x, double y,
                   double size);
