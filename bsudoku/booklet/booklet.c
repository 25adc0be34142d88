#include "booklet/booklet.h"

#include <stdlib.h>
#include <string.h>

#include "booklet/document.h"
#include "booklet/page.h"
#include "booklet/qr.h"
#include "runtime/language.h"

const char *const booklet_paper_names[] = {"a4", "letter", "a5", "6x9", NULL};
const char *const booklet_per_page_names[] = {"1", "2", "4", "6", NULL};

bs_status booklet_add(struct booklet *booklet, const struct record *record, bs_error *error) {
    if (booklet->count == BOOKLET_MAX_PUZZLES) {
        return bs_fail(error, BS_INVALID, "a booklet holds at most %d puzzles",
                       BOOKLET_MAX_PUZZLES);
    }
    return bs_list_add(booklet, record, error);
}

// Outside every tier is last.
static int place_of(const struct tiers *tiers, const struct record *record) {
    const struct tier *tier = tiers_find(tiers, record->tier.text);
    return tier ? (int)(tier - tiers->items) : tiers->count;
}

static int compare_records(const void *left, const void *right, void *tiers) {
    const struct record *a = left;
    const struct record *b = right;
    if (a->puzzle.level != b->puzzle.level) {
        return a->puzzle.level - b->puzzle.level;
    }
    int by_tier = place_of(tiers, a) - place_of(tiers, b);
    return by_tier ? by_tier : (a->id > b->id) - (a->id < b->id);
}

void booklet_sort(struct booklet *booklet, const struct tiers *tiers) {
    if (booklet->count > 1) {
        qsort_r(booklet->items, (size_t)booklet->count, sizeof *booklet->items, compare_records,
                (void *)tiers);
    }
}

static const char *title_of(const struct booklet_options *options) {
    const char *title = options->title;
    return title && title[strspn(title, " ")] ? title : _("Sudoku");
}

static const char *site_of(const struct booklet_options *options) {
    return options->site_url && options->site_url[0] ? options->site_url : NULL;
}

static struct sheet sheet_of(const struct booklet_options *options) {
    return layout_sheet(options, site_of(options) ? qr_side(options->site_url) : 0);
}

int booklet_per_page(const struct booklet_options *options, bs_size size) {
    struct sheet sheet = sheet_of(options);
    return layout_capacity(&sheet, size);
}

static bs_status check_options(const struct booklet_options *options, bs_error *error) {
    int per_page = options->per_page;
    if (per_page != 0 && per_page != 1 && per_page != 2 && per_page != 4 && per_page != 6) {
        return bs_fail(error, BS_INVALID, N_("a page holds 1, 2, 4 or 6 puzzles, not %d"),
                       per_page);
    }
    if (options->binding_mm < 0 || options->binding_mm > BOOKLET_MAX_BINDING_MM) {
        return bs_fail(error, BS_INVALID, N_("the binding margin is from 0 to %d mm, not %d"),
                       BOOKLET_MAX_BINDING_MM, options->binding_mm);
    }
    return site_of(options) ? qr_check_site(options->site_url, error) : BS_OK;
}

static bs_status check_size(const struct booklet_options *options, bs_size size, bs_error *error) {
    if (booklet_per_page(options, size) == 0) {
        return bs_fail(
            error, BS_INVALID,
            N_("a %s board would be too small to read on %s paper with a binding margin of "
               "%d mm; choose larger paper or a narrower margin"),
            bs_size_name(size).text, booklet_paper_names[options->paper], options->binding_mm);
    }
    return BS_OK;
}

// Loads the fonts and sets the headings. Close the press whatever the status.
static bs_status press_open(struct press *press, const struct booklet_options *options,
                            bs_error *error) {
    press->site_url = site_of(options);
    press->tiers = options->tiers;
    press->sheet = sheet_of(options);
    BS_TRY(heading_check(title_of(options), error));
    BS_TRY(symbol_fonts_load(press->fonts, NULL, error));
    struct rectangle header = layout_areas(&press->sheet, 1).header;
    BS_TRY(heading_new(title_of(options), header, &press->headings[SECTION_PUZZLES], error));
    return heading_new(_("Solutions"), header, &press->headings[SECTION_SOLUTIONS], error);
}

static void press_close(struct press *press) {
    heading_free(press->headings[SECTION_PUZZLES]);
    heading_free(press->headings[SECTION_SOLUTIONS]);
    symbol_fonts_free(press->fonts);
    free(press->solution_pages);
}

bs_status booklet_check(const struct booklet_options *options, bs_size size, bs_error *error) {
    BS_TRY(check_options(options, error));
    BS_TRY(check_size(options, size, error));
    BS_TRY(graphics_enter(error));
    struct press press = {0};
    bs_status status = press_open(&press, options, error);
    press_close(&press);
    graphics_leave();
    return status;
}

static bs_status find_solution_pages(struct press *press, bs_error *error) {
    press->solution_pages = calloc((size_t)press->booklet->count, sizeof(int));
    if (!press->solution_pages) {
        return bs_fail_memory(error);
    }
    for (struct page page = layout_next_page(&press->sheet, press->booklet, NULL); page.count;
         page = layout_next_page(&press->sheet, press->booklet, &page)) {
        for (int slot = 0; slot < page.count && page.section == SECTION_SOLUTIONS; slot++) {
            press->solution_pages[page.first + slot] = page.number;
        }
    }
    return BS_OK;
}

static bs_status draw_pages(cairo_t *cairo, void *context, bs_error *error) {
    const struct press *press = context;
    for (struct page page = layout_next_page(&press->sheet, press->booklet, NULL);
         page.count && (page.section == SECTION_PUZZLES || press->solution_pages);
         page = layout_next_page(&press->sheet, press->booklet, &page)) {
        BS_TRY(page_draw(cairo, press, &page, error));
    }
    if (press->solution_pages) {
        document_bookmark(cairo, _("Puzzles"), 1);
        document_bookmark(cairo, _("Solutions"), press->solution_pages[0]);
    }
    return BS_OK;
}

bs_status booklet_render(const struct booklet *booklet, const struct booklet_options *options,
                         bs_buffer *out, bs_error *error) {
    BS_TRY(check_options(options, error));
    if (booklet->count == 0) {
        return bs_fail(error, BS_INVALID, "a booklet needs at least one puzzle");
    }
    for (int i = 0; i < booklet->count; i++) {
        BS_TRY(check_size(options, booklet->items[i].puzzle.size, error));
    }
    BS_TRY(graphics_enter(error));
    struct press press = {.booklet = booklet};
    bs_status status = press_open(&press, options, error);
    if (status == BS_OK && !options->no_solutions) {
        status = find_solution_pages(&press, error);
    }
    if (status == BS_OK) {
        status = document_write(
            &(struct document){&press.sheet, title_of(options), NULL, draw_pages, &press}, out,
            error);
    }
    press_close(&press);
    graphics_leave();
    return status;
}
