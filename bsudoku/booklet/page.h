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

// A killer's sums are then 4.4 points.
#define LEAST_CELL_WITH_SUM (5 * MM)

// `solution` is NULL for a puzzle. In a solution the givens are bold, and cages are left out if
// their sums would be too small.
void board_draw(cairo_t *cairo, const struct symbol_font fonts[WEIGHT_COUNT], const bs_shape *shape,
                const uint8_t *givens, const uint8_t *solution, struct rectangle square);

bs_status page_draw(cairo_t *cairo, const struct press *press, const struct page *page,
                    bs_error *error);

// The parts of a page that a book shares.
bs_status page_draw_boards(cairo_t *cairo, const struct press *press, const struct page *page,
                           int first_slot, bs_error *error);
void page_draw_footer(cairo_t *cairo, const struct press *press, int number);

// "9×9 killer". A board shows its boxes, so the name leaves them out.
bs_label board_name(bs_size size);

// The address of a puzzle's solution on the site, and its QR code.
bs_status qr_check_site(const char *site_url, bs_error *error);

// The length of a checked URL without the slashes at its end.
int qr_site_length(const char *site_url);

// The side of a square in which this site's codes are coarse enough to scan from paper.
double qr_side(const char *site_url);

// The caller leaves white space around the square.
bs_status qr_draw(cairo_t *cairo, const char *site_url, int64_t id, struct rectangle square,
                  bs_error *error);
