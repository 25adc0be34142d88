// Draws one page: heading, boards with their captions and QR codes, and footer.
#pragma once

#include "board/words.h"
#include "booklet/text.h"

// What the pages of one booklet share.
struct press {
    const struct booklet *booklet;
    const char *site_url; // or NULL
    struct tiers tiers;
    struct sheet sheet;
    PangoLayout *headings[2]; // by section
    struct symbol_font fonts[WEIGHT_COUNT];
    int *solution_pages; // by record, or NULL without solutions

    // For a book.
    struct typeface face;
    bool numbers_from_one; // and not by id
    const char *symbols;   // the list of the fonts' stand-ins, or NULL
    bs_noun noun;          // what one of them is called
};

bs_status page_draw(cairo_t *cairo, const struct press *press, const struct page *page,
                    bs_error *error);

// The parts of a page that a book shares.
bs_status page_draw_boards(cairo_t *cairo, const struct press *press, const struct page *page,
                           int first_slot, bs_error *error);
void page_draw_footer(cairo_t *cairo, const struct press *press, int number);

// "9×9 killer". A board shows its boxes, so the name leaves them out.
bs_label board_name(bs_size size);
