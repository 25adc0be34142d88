#include "book/galley.h"

#include <math.h>

#include "runtime/language.h"

#define LEADING 1.35
#define TITLE_LEADING 1.15
enum { MAX_TITLE_LINES = 4 };

double galley_text_size(const struct galley *galley) {
    const struct sheet *sheet = &galley->press.sheet;
    return fmax(sheet->least_type, sheet->width < 200 * MM ? 11 : 13);
}

struct rectangle galley_body(const struct galley *galley) {
    return layout_areas(&galley->press.sheet, galley->page).body;
}

// Left-hand pages name the book and right-hand ones the part, at the outer edge.
static void draw_head(const struct galley *galley) {
    cairo_t *cairo = galley->cairo;
    struct rectangle area = layout_areas(&galley->press.sheet, galley->page).header;
    struct typeface face = galley->press.face;
    face.least = fmax(face.least, 9.5);
    bool odd = galley->page % 2;
    double right = area.x + area.width;
    double bottom = area.y + area.height;
    struct label label = {odd ? area.x : right,
                          bottom - 0.45 * face.least,
                          face.least,
                          area.width,
                          BOLD,
                          !odd,
                          &face};
    if (galley->proof) {
        // TRANSLATORS: on each page of a trial copy of a book.
        label.max_width -= face.least + label_draw(cairo, label, _("PROOF"));
    }
    if (galley->running_head) {
        label.x = odd ? right : area.x;
        label.ends_at_x = odd;
        label.weight = REGULAR;
        bs_error checked_on_reading;
        label_draw_title(cairo, label, odd ? galley->running_head : galley->book->title,
                         &checked_on_reading);
        gfx.cairo_move_to(cairo, area.x, bottom);
        gfx.cairo_rel_line_to(cairo, area.width, 0);
        gfx.cairo_set_line_width(cairo, 0.5);
        gfx.cairo_stroke(cairo);
    }
}

static void end_page(struct galley *galley) {
    if (galley->is_open && galley->cairo) {
        gfx.cairo_show_page(galley->cairo);
    }
    galley->is_open = false;
}

void galley_begin_page(struct galley *galley) {
    end_page(galley);
    galley->page++;
    galley->is_open = true;
    galley->y = galley_body(galley).y;
    if (galley->cairo) {
        draw_head(galley);
    }
    if (galley->cairo && galley->has_folios) {
        struct press press = galley->press;
        press.site_url = galley->running_head ? press.site_url : NULL;
        page_draw_footer(galley->cairo, &press, galley->page);
    }
}

void galley_finish(struct galley *galley) {
    end_page(galley);
    if (galley->page % 2) {
        galley->page++;
        galley->is_open = true;
        end_page(galley);
    }
}

void galley_begin_right_hand_page(struct galley *galley) {
    galley_finish(galley);
    galley_begin_page(galley);
}

void galley_need(struct galley *galley, double height) {
    struct rectangle body = galley_body(galley);
    if (galley->y > body.y && galley->y + height > body.y + body.height + 0.01) {
        galley_begin_page(galley);
    }
}

struct paragraph {
    PangoLayout *layout;
    int lines;
    double size, leading;
};

// Gives the width of the longest line, which overruns where a word cannot be broken.
static double break_lines(struct paragraph *paragraph, double width) {
    double scale = paragraph->size / REFERENCE_SIZE;
    gfx.pango_layout_set_width(paragraph->layout, (int)(width / scale * PANGO_SCALE));
    paragraph->lines = gfx.pango_layout_get_line_count(paragraph->layout);
    double longest = 0;
    for (int i = 0; i < paragraph->lines; i++) {
        PangoRectangle extent;
        gfx.pango_layout_line_get_extents(gfx.pango_layout_get_line_readonly(paragraph->layout, i),
                                          NULL, &extent);
        longest = fmax(longest, points(extent.width) * scale);
    }
    return longest;
}

static struct paragraph paragraph_new(const struct galley *galley, struct style style,
                                      const char *text) {
    double usual = galley_text_size(galley);
    double width = galley_body(galley).width - style.inset;
    struct paragraph paragraph = {text_new(&galley->press.face, style.weight, text),
                                  .size = fmax(style.size * usual, galley->press.face.least)};
    while ((break_lines(&paragraph, width) > width || paragraph.lines > MAX_TITLE_LINES) &&
           paragraph.size > usual) {
        paragraph.size = fmax(paragraph.size - 1, usual);
    }
    // Centred lines look best at even lengths.
    int lines = paragraph.lines;
    for (double less = width - usual;
         style.centred && lines > 1 && break_lines(&paragraph, less) <= less &&
         paragraph.lines == lines;
         less -= usual) {
        width = less;
    }
    gfx.pango_layout_set_wrap(paragraph.layout, PANGO_WRAP_WORD_CHAR);
    break_lines(&paragraph, width);
    paragraph.leading = paragraph.size * (style.size > 1.5 ? TITLE_LEADING : LEADING);
    return paragraph;
}

double galley_measure(const struct galley *galley, struct style style, const char *text) {
    struct paragraph paragraph = paragraph_new(galley, style, text);
    gfx.g_object_unref(paragraph.layout);
    return paragraph.lines * paragraph.leading + style.space_after * paragraph.size;
}

struct line_end galley_set(struct galley *galley, struct style style, const char *text) {
    struct paragraph paragraph = paragraph_new(galley, style, text);
    struct line_end end = {0};
    for (int i = 0; i < paragraph.lines; i++) {
        // No line of a paragraph is left alone at the foot of a page, or at the head of the next.
        int left = paragraph.lines - i;
        int together = left <= 3 && i == 0 ? left : i == 0 || left == 2 ? 2 : 1;
        galley_need(galley, together * paragraph.leading);
        PangoRectangle extent;
        gfx.pango_layout_line_get_extents(gfx.pango_layout_get_line_readonly(paragraph.layout, i),
                                          NULL, &extent);
        struct rectangle body = galley_body(galley);
        double width = points(extent.width) * paragraph.size / REFERENCE_SIZE;
        double x = body.x + (style.centred ? (body.width - width) / 2 : 0);
        end = (struct line_end){x + width, galley->y + paragraph.size};
        if (galley->cairo) {
            text_draw_line(galley->cairo, paragraph.layout, i, x, end.baseline, paragraph.size);
        }
        galley->y += paragraph.leading;
    }
    galley->y += style.space_after * paragraph.size;
    gfx.g_object_unref(paragraph.layout);
    return end;
}

void galley_ornament(struct galley *galley) {
    struct rectangle body = galley_body(galley);
    double size = galley_text_size(galley);
    if (galley->cairo) {
        gfx.cairo_move_to(galley->cairo, body.x + 0.4 * body.width, galley->y + 1.3 * size);
        gfx.cairo_rel_line_to(galley->cairo, 0.2 * body.width, 0);
        gfx.cairo_set_line_width(galley->cairo, 1);
        gfx.cairo_stroke(galley->cairo);
    }
    galley->y += 2.6 * size;
}
