// Sets the book's parts in order, with the booklet's pages for its puzzles and solutions.
#include <stdlib.h>

#include "book/galley.h"
#include "booklet/document.h"
#include "runtime/language.h"

// The type for one section's symbols.
struct stand_ins {
    PangoLayout *layouts[WEIGHT_COUNT][BS_MAX_SIDE];
    bs_buffer list;
};

static void stand_ins_load(struct stand_ins *type, const struct symbols *symbols,
                           struct press *press) {
    for (int weight = 0; weight < WEIGHT_COUNT; weight++) {
        for (int i = 0; i < symbols->count; i++) {
            type->layouts[weight][i] = text_new(&press->face, weight, symbols->items[i]);
        }
        press->fonts[weight].stand_ins = symbols->count > 0 ? type->layouts[weight] : NULL;
    }
    symbols_write(&type->list, symbols);
    press->symbols = type->list.data;
    press->noun = symbols_noun(symbols);
}

static void stand_ins_free(struct stand_ins *type) {
    for (int weight = 0; weight < WEIGHT_COUNT; weight++) {
        for (int i = 0; i < BS_MAX_SIDE && type->layouts[weight][i]; i++) {
            gfx.g_object_unref(type->layouts[weight][i]);
        }
    }
    bs_buffer_free(&type->list);
}

// Sets a section's puzzles or solutions from `page`, whose slots may be partly filled, and leaves
// there the last page.
static bs_status set_boards(struct galley *galley, const struct book_section *section,
                            struct page *page, bs_error *error) {
    struct press press = galley->press;
    struct stand_ins type = {0};
    stand_ins_load(&type, &section->symbols, &press);
    bs_status status = bs_buffer_status(&type.list, error);
    int end = section->first + section->count;
    for (int next = section->first; next < end && status == BS_OK;
         next = page->first + page->count) {
        int slots = page->rows * page->columns;
        if (page->count == 0 || page->count == slots) {
            galley_begin_page(galley);
            page->number = galley->page;
            page->first = next;
        }
        page->count = MIN(slots, end - page->first);
        for (int i = next; i < page->first + page->count && page->section == SECTION_SOLUTIONS;
             i++) {
            press.solution_pages[i] = page->number;
        }
        if (galley->cairo) {
            status = page_draw_boards(galley->cairo, &press, page, next - page->first, error);
        }
    }
    stand_ins_free(&type);
    return status;
}

static bs_status open_part(struct galley *galley, const struct book_section *section, int *page,
                           bs_error *error) {
    galley->running_head = NULL;
    galley_begin_right_hand_page(galley);
    *page = galley->page;
    BS_TRY(opener_set(galley, section, error));
    galley->running_head = section ? section->title : _("Solutions");
    return BS_OK;
}

// Solutions run on from one section to the next, unless their pages are arranged differently.
static bs_status set_solutions(struct galley *galley, bs_error *error) {
    BS_TRY(open_part(galley, NULL, &galley->solutions_page, error));
    struct page page = {0};
    for (int i = 0; i < galley->book->section_count; i++) {
        const struct book_section *section = &galley->book->sections[i];
        if (page.rows != section->solutions.rows || page.columns != section->solutions.columns) {
            page = section->solutions;
        }
        BS_TRY(set_boards(galley, section, &page, error));
    }
    return BS_OK;
}

static void add_bookmarks(const struct galley *galley) {
    document_bookmark(galley->cairo, _("Contents"), galley->contents_page);
    document_bookmark(galley->cairo, _("How to play"), galley->rules_page);
    for (int i = 0; i < galley->book->section_count; i++) {
        document_bookmark(galley->cairo, galley->book->sections[i].title, galley->section_pages[i]);
    }
    document_bookmark(galley->cairo, _("Solutions"), galley->solutions_page);
}

static bs_status set_book(cairo_t *cairo, void *context, bs_error *error) {
    struct galley *galley = context;
    galley->cairo = cairo;
    galley->page = 0;
    galley->has_folios = false;
    galley->running_head = NULL;
    BS_TRY(front_set(galley, error));
    for (int i = 0; i < galley->book->section_count; i++) {
        const struct book_section *section = &galley->book->sections[i];
        struct page page = section->puzzles;
        BS_TRY(open_part(galley, section, &galley->section_pages[i], error));
        BS_TRY(set_boards(galley, section, &page, error));
    }
    BS_TRY(set_solutions(galley, error));
    galley_finish(galley);
    if (cairo) {
        add_bookmarks(galley);
    }
    return BS_OK;
}

static bs_status write_book(struct galley *galley, bs_buffer *out, bs_error *error) {
    const struct book *book = galley->book;
    struct press *press = &galley->press;
    BS_TRY(press->solution_pages ? BS_OK : bs_fail_memory(error));
    BS_TRY(symbol_fonts_load(press->fonts, &press->face, error));
    BS_TRY(set_book(NULL, galley, error));
    return document_write(
        &(struct document){&book->sheet, book->title, book->author, set_book, galley}, out, error);
}

bs_status book_render(const struct book *book, const struct booklet *puzzles, bool proof,
                      bs_buffer *out, bs_error *error) {
    BS_TRY(graphics_enter(error));
    struct press press = {
        .booklet = puzzles,
        .site_url = book->site_url,
        .tiers = book->tiers,
        .sheet = book->sheet,
        .solution_pages = calloc((size_t)puzzles->count, sizeof(int)),
        .face = {book->typeface, book->sheet.least_type},
        .numbers_from_one = true,
    };
    struct galley galley = {.book = book, .press = press, .proof = proof};
    bs_status status = write_book(&galley, out, error);
    symbol_fonts_free(galley.press.fonts);
    free(press.solution_pages);
    graphics_leave();
    return status;
}
