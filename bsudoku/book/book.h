// A book: what its file says, and the PDF that it makes from its puzzles.
#pragma once

#include "book/symbols.h"
#include "booklet/layout.h"
#include "config/owned.h"
#include "model/tier.h"

enum { BOOK_MAX_SECTIONS = 100 };

struct book_section {
    const char *title;
    const char *place; // "FILE:LINE" of its count
    bs_kind kind;
    const char *options; // that name the kind to `fill` and `take`, each after a space
    int first, count;    // among the book's puzzles
    struct symbols symbols;
    struct page puzzles, solutions; // their rows and columns
};

struct book {
    const char *path;
    const char *title;
    const char *subtitle, *author, *typeface, *site_url; // or NULL
    const char *copyright;                               // paragraphs, each on a line; or NULL
    const char *ledger;                                  // the taker's name
    const char *ledger_place;                            // "FILE:LINE: KEY" that it comes from
    struct sheet sheet;
    struct tiers tiers; // borrowed
    struct book_section *sections;
    int section_count;
    int puzzle_count;
    struct owned memory; // of the texts
};

// Finds every mistake in the file, and names its line and key. Without the bank's `tiers` it passes
// over what depends on them, and the book cannot be rendered. A `site_url` beats the file's. Free
// the book whatever the status.
bs_status book_read(const char *path, const struct tiers *tiers, const char *site_url,
                    struct book *book, bs_error *error);
void book_free(struct book *book);

// Fills an empty buffer with the PDF. The puzzles are those of each section in turn.
bs_status book_render(const struct book *book, const struct booklet *puzzles, bool proof,
                      bs_buffer *out, bs_error *error);
