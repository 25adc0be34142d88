// Reads a book file, and checks it against the fonts, the paper and the bank's tiers.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/util.h"
#include "book/book.h"
#include "book/sheet.h"
#include "booklet/qr.h"
#include "booklet/text.h"
#include "config/kind.h"
#include "model/array.h"
#include "model/history.h"
#include "runtime/printable.h"
#include "store/store.h"

#define EXAMPLE_SECTION "{ title = \"Warm up\"; level = \"easy\"; count = 20; }"

struct reading {
    struct book *book;
    const struct group *top;
    const struct tiers *tiers; // or NULL
    const char *site_url;      // or NULL
    struct symbols symbols;    // the top level's
};

static struct typeface face_of(const struct book *book) {
    return (struct typeface){book->typeface, book->sheet.least_type};
}

static bs_status check_text(const struct group *group, const struct book *book, const char *key,
                            const char *text) {
    if (!is_printable(text)) {
        return group_fail(group, key, "must be one line of UTF-8, without control characters");
    }
    struct typeface face = face_of(book);
    return group_locate(group, key, text_check(&face, text, "text", group->error));
}

static bs_status read_line(const struct group *group, const struct book *book, const char *key,
                           const char *example, const char **text) {
    BS_TRY(group_text(group, key, example, text));
    if (!*text) {
        return BS_OK;
    }
    BS_TRY(check_text(group, book, key, *text));
    if (!(*text)[strspn(*text, " ")] || heading_check(*text, group->error) != BS_OK) {
        return group_fail(group, key, "must have 1 to %d characters, not all spaces",
                          BOOKLET_MAX_TITLE);
    }
    return BS_OK;
}

static bs_status read_title(const struct group *group, const struct book *book, const char *example,
                            const char **title) {
    BS_TRY(read_line(group, book, "title", example, title));
    return *title ? BS_OK : group_fail(group, "title", "is missing; add title = \"%s\";", example);
}

// The book's memory takes the buffer, whatever the status.
static bs_status keep(const struct group *group, bs_buffer *buffer, const char **text) {
    *text = buffer->data;
    BS_TRY(group_own(group, buffer->data));
    return bs_buffer_status(buffer, group->error);
}

static bs_status read_copyright(const struct group *top, struct book *book) {
    int count = 0;
    BS_TRY(group_count_texts(top, "copyright", "Copyright © 2030 Example Press", &count));
    for (int i = 0; i < count; i++) {
        BS_TRY(check_text(top, book, "copyright", group_text_at(top, "copyright", i)));
    }
    bs_buffer text = {0};
    for (int i = 0; i < count; i++) {
        bs_buffer_printf(&text, "%s\n", group_text_at(top, "copyright", i));
    }
    return count > 0 ? keep(top, &text, &book->copyright) : BS_OK;
}

// The subtitle is part of the name, since it may be all that tells two volumes apart.
static bs_status read_ledger(const struct group *top, struct book *book) {
    BS_TRY(group_text(top, "ledger", "Large Print 2", &book->ledger));
    const char *key = book->ledger ? "ledger" : book->subtitle ? "subtitle" : "title";
    if (!book->ledger) {
        bs_buffer name = {0};
        bs_buffer_printf(&name, "%s%s%s", book->title, book->subtitle ? ": " : "",
                         book->subtitle ? book->subtitle : "");
        BS_TRY(keep(top, &name, &book->ledger));
    }
    if (store_check_taker(book->ledger, top->error) != BS_OK) {
        return group_fail(top, key,
                          "the ledger keeps a book under one line of 1 to %d characters; name this "
                          "one with ledger = \"...\";",
                          MAX_TAKER_CHARACTERS);
    }
    if (taker_is_reserved(book->ledger)) {
        return group_fail(top, key, "the ledger has '%s' for other takes; choose another name",
                          book->ledger);
    }
    const char *line = NULL;
    BS_TRY(group_place(top, key, &line));
    bs_buffer place = {0};
    bs_buffer_printf(&place, "%s: %s", line, key);
    return keep(top, &place, &book->ledger_place);
}

static bs_status read_typeface(const struct group *top, struct book *book) {
    BS_TRY(group_text(top, "typeface", "Liberation Serif", &book->typeface));
    if (book->typeface) {
        BS_TRY(group_locate(top, "typeface", typeface_check(book->typeface, top->error)));
    }
    struct typeface face = face_of(book);
    struct symbol_font fonts[WEIGHT_COUNT] = {0};
    bs_status status = symbol_fonts_load(fonts, &face, top->error);
    symbol_fonts_free(fonts);
    return status != BS_OK && book->typeface
               ? group_fail(top, "typeface", "choose one that has digits and Latin letters")
               : status;
}

static bs_status read_site(const struct group *top, const struct reading *reading) {
    struct book *book = reading->book;
    BS_TRY(group_text(top, "site_url", "https://sudoku.example.org", &book->site_url));
    if (book->site_url) {
        BS_TRY(group_locate(top, "site_url", qr_check_site(book->site_url, top->error)));
    }
    if (reading->site_url && reading->site_url[0]) {
        BS_TRY(qr_check_site(reading->site_url, top->error));
        book->site_url = reading->site_url;
    }
    book->sheet.qr_side = book->site_url ? qr_side(book->site_url) : 0;
    return BS_OK;
}

static const char *per_page_key(enum section part) {
    return part == SECTION_PUZZLES ? "per_page" : "solutions_per_page";
}

static bs_status read_per_page(const struct group *group, enum section part, int *count) {
    const char *key = per_page_key(part);
    bool solved = part == SECTION_SOLUTIONS;
    if (group_int(group, key, 1, solved ? 12 : 6, count) != BS_OK ||
        (*count > 2 && *count != 4 && *count != 6 && *count != 9 && *count != 12)) {
        return group_fail(group, key, "must be %s, without quotes",
                          solved ? "1, 2, 4, 6, 9 or 12" : "1, 2, 4 or 6");
    }
    return BS_OK;
}

// Finds the rows and columns of a section's pages. What the file asks for is never quietly changed.
static bs_status arrange(const struct group *entry, const struct reading *reading,
                         const struct book_section *section, struct page *page) {
    bs_size size = section->kind.size;
    const char *key = per_page_key(page->section);
    const struct group *asker = group_has(entry, key) ? entry : reading->top;
    int count = 0;
    BS_TRY(read_per_page(asker, page->section, &count));
    struct sheet sheet = reading->book->sheet;
    if (layout_arrange(&sheet, size, count, page)) {
        // A short section gets larger boards, not empty places.
        if (!count && page->section == SECTION_PUZZLES && section->count <= 4) {
            int fewest = section->count == 3 ? 4 : section->count;
            layout_arrange(&sheet, size, BS_MIN(fewest, page->rows * page->columns), page);
        }
        return BS_OK;
    }
    const char *fault = sheet.least_type ? "have type under 16 points" : "be too small to read";
    sheet.per_page = count;
    if (!layout_arrange(&sheet, size, 0, page)) {
        return group_fail(entry, group_has(entry, "tier") ? "tier" : "size",
                          "a %s board would %s, even alone on its page; choose larger paper or "
                          "narrower margins",
                          bs_size_name(size).text, fault);
    }
    return group_fail(asker, key, "with %d to a page, %s boards would %s; the most is %d%s", count,
                      bs_size_name(size).text, fault, page->rows * page->columns,
                      asker == entry ? "" : ", which their section can set for itself");
}

static bs_status fit_symbols(const struct group *entry, const struct reading *reading,
                             struct book_section *section) {
    const struct group *owner = group_has(entry, "symbols") ? entry : reading->top;
    bs_size size = section->kind.size;
    int side = bs_size_side(size);
    if (section->symbols.count == 0) {
        return BS_OK;
    }
    if (bs_size_has(size, BS_KILLER)) {
        return group_fail(
            owner, "symbols",
            "a killer's cages add up digits; give symbols only to the other sections");
    }
    if (section->symbols.count < side) {
        return group_fail(owner, "symbols", "a %s board needs %d, and this has %d",
                          bs_size_name(size).text, side, section->symbols.count);
    }
    section->symbols.count = side;
    return BS_OK;
}

// Each puzzle shows the title of its tier.
static bs_status check_tier_titles(const struct group *entry, const struct book *book,
                                   const bs_kind *kind) {
    struct typeface face = face_of(book);
    for (int i = 0; i < book->tiers.count; i++) {
        const struct tier *tier = &book->tiers.items[i];
        bool may_appear = kind->tier.text[0] ? strcmp(kind->tier.text, tier->name.text) == 0
                                             : bs_size_equal(kind->size, tier->kind.size);
        if (may_appear && text_check(&face, tier->title, "title", entry->error) != BS_OK) {
            return group_locate(entry, "tier",
                                bs_error_prefix(entry->error, "%s", tier->name.text));
        }
    }
    return BS_OK;
}

static bs_status fit_section(const struct group *entry, const struct reading *reading,
                             struct book_section *section) {
    bs_kind *kind = &section->kind;
    if (kind->tier.text[0]) {
        if (!reading->tiers) {
            return BS_OK;
        }
        BS_TRY(group_locate(entry, "tier", tiers_settle_kind(reading->tiers, kind, entry->error)));
    }
    BS_TRY(check_tier_titles(entry, reading->book, kind));
    BS_TRY(fit_symbols(entry, reading, section));
    BS_TRY(arrange(entry, reading, section, &section->puzzles));
    return arrange(entry, reading, section, &section->solutions);
}

static bs_status read_kind(const struct group *entry, struct book_section *section) {
    static const char *const keys[] = {BS_KIND_KEYS};
    BS_TRY(group_kind(entry, &section->kind));
    bs_buffer options = {0};
    for (int i = 0; i < BS_COUNT(keys); i++) {
        const char *text = group_text_at(entry, keys[i], 0);
        if (text) {
            bs_buffer_printf(&options, strpbrk(text, " *") ? " --%s '%s'" : " --%s %s", keys[i],
                             text);
        }
    }
    section->options = "";
    return options.data || options.failed ? keep(entry, &options, &section->options) : BS_OK;
}

static bs_status read_section(const struct group *entry, void *context) {
    static const char *const keys[] = {
        "title", "count", BS_KIND_KEYS, "per_page", "solutions_per_page", "symbols", NULL};
    const struct reading *reading = context;
    struct book *book = reading->book;
    struct book_section section = {.kind = BS_ANY_9X9,
                                   .first = book->puzzle_count,
                                   .symbols = reading->symbols,
                                   .solutions.section = SECTION_SOLUTIONS};
    BS_TRY(group_check_keys(entry, keys));
    BS_TRY(read_title(entry, book, "Warm up", &section.title));
    BS_TRY(group_int(entry, "count", 1, BOOKLET_MAX_PUZZLES, &section.count));
    if (section.count == 0) {
        return group_fail(entry, "count", "is missing; say how many puzzles, as in count = 20;");
    }
    book->puzzle_count += section.count;
    if (book->puzzle_count > BOOKLET_MAX_PUZZLES || book->section_count == BOOK_MAX_SECTIONS) {
        return group_fail(entry, "count", "a book has at most %d puzzles in %d sections",
                          BOOKLET_MAX_PUZZLES, BOOK_MAX_SECTIONS);
    }
    BS_TRY(group_place(entry, "count", &section.place));
    BS_TRY(read_kind(entry, &section));
    BS_TRY(symbols_read(entry, book->typeface, &section.symbols));
    BS_TRY(fit_section(entry, reading, &section));
    return array_add(book->sections, book->section_count, section, entry->error);
}

static bs_status read_top(const struct group *top, void *context) {
    static const char *const keys[] = {
        "title",        "subtitle",           "author",   "copyright",   "ledger",  "paper",
        "inner_margin", "outer_margin",       "typeface", "large_print", "symbols", "site_url",
        "per_page",     "solutions_per_page", "sections", NULL};
    struct reading reading = *(const struct reading *)context;
    struct book *book = reading.book;
    reading.top = top;
    BS_TRY(group_check_keys(top, keys));
    BS_TRY(sheet_read(top, &book->sheet));
    BS_TRY(read_typeface(top, book));
    BS_TRY(read_title(top, book, "Large Print Sudoku", &book->title));
    BS_TRY(read_line(top, book, "subtitle", "Volume 2", &book->subtitle));
    BS_TRY(read_line(top, book, "author", "Example Press", &book->author));
    BS_TRY(read_copyright(top, book));
    BS_TRY(read_ledger(top, book));
    BS_TRY(read_site(top, &reading));
    BS_TRY(read_per_page(top, SECTION_PUZZLES, &(int){0}));
    BS_TRY(read_per_page(top, SECTION_SOLUTIONS, &(int){0}));
    BS_TRY(symbols_read(top, book->typeface, &reading.symbols));
    BS_TRY(group_each(top, "sections", EXAMPLE_SECTION, read_section, &reading));
    return book->section_count > 0
               ? BS_OK
               : group_fail(top, "sections", "a book needs one or more, such as ( %s )",
                            EXAMPLE_SECTION);
}

bs_status book_read(const char *path, const struct tiers *tiers, const char *site_url,
                    struct book *book, bs_error *error) {
    *book = (struct book){.path = path, .tiers = tiers ? *tiers : (struct tiers){0}};
    struct reading reading = {.book = book, .tiers = tiers, .site_url = site_url};
    BS_TRY(graphics_enter(error));
    bs_status status = settings_read(path, &book->memory, read_top, &reading, error);
    graphics_leave();
    return status;
}

void book_free(struct book *book) {
    free(book->sections);
    owned_free(&book->memory);
    *book = (struct book){0};
}
