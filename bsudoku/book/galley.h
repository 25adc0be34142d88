// A book as it is being set: the page that it has reached, and text that runs on from there.
//
// A book is set twice. The first time nothing is drawn, and the page numbers are noted for the
// contents and for the notes that point to solutions.
#pragma once

#include "book/book.h"
#include "booklet/page.h"

struct galley {
    const struct book *book;
    cairo_t *cairo; // NULL the first time
    struct press press;
    bool proof;

    int page;                 // the last that was begun
    bool is_open;             // it is not finished
    bool has_folios;          // pages show their numbers
    const char *running_head; // for the pages that follow; or NULL
    double y;                 // where the next line's top is

    int contents_page, rules_page, solutions_page;
    int section_pages[BOOK_MAX_SECTIONS];
};

struct style {
    double size; // in multiples of the text's
    enum weight weight;
    bool centred;
    double space_after; // in multiples of its own size
    double inset;       // points kept clear at the right
};

// The size of running text.
double galley_text_size(const struct galley *galley);

// The current page between its margins.
struct rectangle galley_body(const struct galley *galley);

void galley_begin_page(struct galley *galley);

// The same, after a blank page if that is needed.
void galley_begin_right_hand_page(struct galley *galley);

// Leaves the book with an even number of pages.
void galley_finish(struct galley *galley);

// Begins a page unless this one has so much room left.
void galley_need(struct galley *galley, double height);

// With the space after it.
double galley_measure(const struct galley *galley, struct style style, const char *text);

struct line_end {
    double x, baseline;
};

// Sets a paragraph. A title is made smaller before one of its words is broken.
struct line_end galley_set(struct galley *galley, struct style style, const char *text);

// A short centred line, with space around it.
void galley_ornament(struct galley *galley);

// The pages before the first section.
bs_status front_set(struct galley *galley, bs_error *error);

// The page that opens a section, or the solutions if that is NULL.
bs_status opener_set(struct galley *galley, const struct book_section *section, bs_error *error);
