#include "booklet/page.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "booklet/board.h"
#include "booklet/qr.h"
#include "model/record.h"
#include "render/labels.h"
#include "runtime/language.h"

#define CAPTION_LIFT (1.9 * MM) // from the board up to the caption's baseline
#define NOTE_LIFT (0.6 * MM)    // from the bottom of the note up to its baseline

// Pictures are hard to tell apart when they are small.
enum { SYMBOLS_NOTE_SIZE = 10 };

static double right_of(struct rectangle area) {
    return area.x + area.width;
}

static double bottom_of(struct rectangle area) {
    return area.y + area.height;
}

// Large type keeps its descenders off the board.
static double caption_baseline(const struct press *press, struct rectangle caption, double lift) {
    return bottom_of(caption) - fmax(lift, 0.42 * press->face.least);
}

static int64_t number_of(const struct press *press, int index) {
    int64_t id = press->booklet->items[index].id;
    return id && !press->numbers_from_one ? id : index + 1;
}

static bs_label number_label(const struct press *press, int index) {
    return bs_label_of(_("No. {number}"), "number", bs_numeral_of(number_of(press, index)).text,
                       NULL);
}

// Five dots, filled up to the level, which read in any language. They are 3.4 times `size` wide.
static void draw_dots(cairo_t *cairo, bs_level level, double x, double baseline, double size) {
    double radius = 0.24 * size;
    gfx.cairo_set_line_width(cairo, 0.06 * size);
    for (int dot = 0; dot < BS_LEVEL_COUNT; dot++) {
        gfx.cairo_arc(cairo, x + (0.27 + 0.715 * dot) * size, baseline - 0.34 * size, radius, 0,
                      2 * M_PI);
        if (dot <= level) {
            gfx.cairo_fill_preserve(cairo);
        }
        gfx.cairo_stroke(cairo);
    }
}

// The level's name and then its dots, within the label's width.
static void draw_level(cairo_t *cairo, bs_level level, struct label label) {
    if (level == BS_LEVEL_ANY) {
        return;
    }
    double gap = 0.5 * label.size;
    double dots = 3.4 * label.size;
    bool has_room = label.max_width >= 4.5 * label.size + gap + dots;
    double end = label.x;
    if (has_room && label.ends_at_x) {
        label.x -= gap + dots;
    }
    double width = label_draw(cairo, label, level_label(level));
    if (has_room) {
        draw_dots(cairo, level, label.ends_at_x ? end - dots : label.x + width + gap,
                  label.baseline, label.size);
    }
}

// The number at the left and the tier or level at the right, or under the number if there is room.
static bs_status draw_caption(cairo_t *cairo, const struct press *press, int index,
                              const struct placement *place, bs_error *error) {
    struct rectangle area = place->caption;
    double size = fmax(fmin(6.5 + place->board.width / 55, 14), press->face.least);
    struct label number = {area.x,         caption_baseline(press, area, CAPTION_LIFT),
                           size,           area.width,
                           .weight = BOLD, .face = &press->face};
    struct label level = {area.x, number.baseline, fmax(0.82 * size, press->face.least), area.width,
                          .face = &press->face};
    bool stacked = place->tall_caption;
    if (stacked) {
        number.baseline -= 1.2 * size;
    } else {
        number.max_width *= 0.55;
    }
    double width = label_draw(cairo, number, number_label(press, index).text);
    if (!stacked) {
        level.x = right_of(area);
        level.ends_at_x = true;
        level.max_width -= width + size / 2;
    }
    const struct record *record = &press->booklet->items[index];
    const struct tier *tier = tiers_find(&press->tiers, record->tier.text);
    if (!tier) {
        draw_level(cairo, record->puzzle.level, level);
    } else if (label_draw_title(cairo, level, tier->title, error) != BS_OK) {
        return bs_error_prefix(error, "tier %s", tier->name.text);
    }
    return BS_OK;
}

bs_label board_name(bs_size size) {
    bs_size usual;
    if (size.box_rows > 1 && bs_size_of_side(bs_size_side(size), &usual)) {
        size = (bs_size){usual.box_rows, usual.box_columns, size.rules};
    }
    return size_label(size);
}

// What a reader cannot tell from the board: its symbols, its rules, and where its solution is.
static bs_status draw_note(cairo_t *cairo, const struct press *press, int index,
                           const bs_shape *shape, const struct placement *place, bs_error *error) {
    struct rectangle area = place->note;
    struct label label = {right_of(area),
                          bottom_of(area) - NOTE_LIFT,
                          fmax(fmin(5.5 + area.width / 170, 8), press->face.least),
                          area.width,
                          .ends_at_x = true,
                          .face = &press->face};
    if (press->symbols && !bs_size_is_variant(shape->size)) {
        label.baseline += 1.5 * NOTE_LIFT;
    }
    if (press->solution_pages) {
        bs_label where = bs_label_of(_("Solution on page {page}"), "page",
                                     bs_numeral_of(press->solution_pages[index]).text, NULL);
        label.max_width -= label.size + label_draw(cairo, label, where.text);
    }
    label.x = area.x;
    label.ends_at_x = false;
    bs_buffer note = {0};
    bool variant = bs_size_is_variant(shape->size);
    if (shape->side != 9 || press->symbols) {
        // TRANSLATORS: under a board. {symbols} is such as "1–6" or "A B C D". Rules follow the
        // one with a full stop.
        bs_fill_in(&note, variant ? _("Use {symbols}.") : _("Use {symbols}"), "symbols",
                   press->symbols ? press->symbols : short_symbols_label(shape->side).text, NULL);
        bs_buffer_puts(&note, variant ? " " : "");
    }
    bs_write_rules(&note, language(), shape->size, press->noun, " ");
    if (variant) {
        // Its name takes the line, and its rules follow.
        label.weight = BOLD;
        label_draw(cairo, label, board_name(shape->size).text);
        struct rectangle below = {area.x, label.baseline, area.width,
                                  bottom_of(place->rule) - label.baseline};
        if (place->rule.height > 0) {
            paragraph_draw(cairo, &press->face, below, label.size, bs_buffer_text(&note));
        }
    } else if (note.length > 0) {
        label.size = press->symbols ? SYMBOLS_NOTE_SIZE : label.size;
        label_draw(cairo, label, bs_buffer_text(&note));
    }
    bs_status status = bs_buffer_status(&note, error);
    bs_buffer_free(&note);
    return status;
}

static bs_status draw_slot(cairo_t *cairo, const struct press *press, const struct page *page,
                           int slot, bs_shape_slot *shapes, bs_error *error) {
    int index = page->first + slot;
    const bs_puzzle *puzzle = &press->booklet->items[index].puzzle;
    const bs_shape *shape = NULL;
    uint8_t givens[BS_MAX_CELLS];
    uint8_t solution[BS_MAX_CELLS];
    if (bs_shape_for(shapes, puzzle->size, puzzle->layout, &shape, error) != BS_OK ||
        bs_grid_from_line(shape, puzzle->givens, givens, error) != BS_OK ||
        bs_grid_from_line(shape, puzzle->solution, solution, error) != BS_OK) {
        return bs_error_prefix(error, "puzzle %" PRId64, number_of(press, index));
    }

    struct placement place = layout_place(&press->sheet, page, slot, puzzle->size);
    if (page->section == SECTION_SOLUTIONS) {
        struct label number = {place.caption.x,
                               caption_baseline(press, place.caption, 0.7 * CAPTION_LIFT),
                               fmin(6.5 + place.caption.width / 90, 10),
                               place.caption.width,
                               .weight = BOLD,
                               .face = &press->face};
        label_draw(cairo, number, number_label(press, index).text);
        board_draw(cairo, press->fonts, shape, givens, solution, place.board);
        return BS_OK;
    }
    BS_TRY(draw_caption(cairo, press, index, &place, error));
    board_draw(cairo, press->fonts, shape, givens, NULL, place.board);
    BS_TRY(draw_note(cairo, press, index, shape, &place, error));
    int64_t id = press->booklet->items[index].id;
    return press->site_url && id ? qr_draw(cairo, press->site_url, id, place.qr, error) : BS_OK;
}

// The page number is at the outer edge, and the site's address at the inner one.
void page_draw_footer(cairo_t *cairo, const struct press *press, int number) {
    struct rectangle area = layout_areas(&press->sheet, number).footer;
    bool odd = number % 2;
    double baseline = bottom_of(area) - 0.5 * MM;
    struct label folio = {
        odd ? right_of(area) : area.x, baseline, 9, area.width, BOLD, odd, &press->face};
    label_draw(cairo, folio, bs_numeral_of(number).text);
    if (press->site_url) {
        struct label site = {odd ? area.x : right_of(area),
                             baseline,
                             7.5,
                             area.width - fmax(12 * MM, 3.5 * press->face.least),
                             REGULAR,
                             !odd,
                             &press->face};
        bs_label address;
        snprintf(address.text, sizeof address.text, "%.*s", qr_site_length(press->site_url),
                 press->site_url);
        label_draw(cairo, site, address.text);
    }
}

bs_status page_draw_boards(cairo_t *cairo, const struct press *press, const struct page *page,
                           int first_slot, bs_error *error) {
    bs_shape_slot shapes = {0};
    bs_status status = BS_OK;
    for (int slot = first_slot; slot < page->count && status == BS_OK; slot++) {
        status = draw_slot(cairo, press, page, slot, &shapes, error);
    }
    free(shapes.shape);
    return status;
}

bs_status page_draw(cairo_t *cairo, const struct press *press, const struct page *page,
                    bs_error *error) {
    struct page_areas areas = layout_areas(&press->sheet, page->number);
    heading_draw(cairo, press->headings[page->section], areas.header);
    gfx.cairo_move_to(cairo, areas.header.x, bottom_of(areas.header));
    gfx.cairo_rel_line_to(cairo, areas.header.width, 0);
    gfx.cairo_set_line_width(cairo, 0.5);
    gfx.cairo_stroke(cairo);

    BS_TRY(page_draw_boards(cairo, press, page, 0, error));
    page_draw_footer(cairo, press, page->number);
    gfx.cairo_show_page(cairo);
    return BS_OK;
}
