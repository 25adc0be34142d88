#include "book/holding.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "config/settings.h"
#include "model/array.h"
#include "store/listing.h"

// Enough of a fingerprint to tell when another bank has given the id to another puzzle.
enum { MARK_LENGTH = 8 };

struct reading {
    struct store *store;
    const struct book *book;
    struct holding *holding;
};

static bs_name entry_of(const struct record *record) {
    struct fingerprint fingerprint = fingerprint_of(&record->puzzle);
    bs_name entry;
    snprintf(entry.text, sizeof entry.text, "%" PRId64 ":%.*s", record->id, MARK_LENGTH,
             fingerprint_text(&fingerprint).text);
    return entry;
}

static bool has_id(const struct record *records, int count, int64_t id) {
    for (int i = 0; i < count; i++) {
        if (records[i].id == id) {
            return true;
        }
    }
    return false;
}

// Passes over one that is held already. BS_SHORT or BS_GONE, as store_get gives.
static bs_status hold(const struct reading *reading, int64_t id, const char *kind,
                      bs_error *error) {
    struct holding *holding = reading->holding;
    if (has_id(holding->records.items, holding->records.count, id)) {
        return BS_OK;
    }
    BS_TRY(store_get(reading->store, id, &holding->records, error));
    bs_kind_text text;
    snprintf(text.text, sizeof text.text, "%s", kind);
    return array_add(holding->kinds, holding->kind_count, text, error);
}

static bs_status read_entry(const struct group *section, const struct reading *reading,
                            const char *entry, const char *kind) {
    struct store_records *records = &reading->holding->records;
    int count = records->count;
    int64_t id = strtoll(entry, NULL, 10);
    bs_status status = hold(reading, id, kind, section->error);
    if (status == BS_GONE) {
        reading->holding->lost_id = id;
        return BS_OK;
    }
    if (status == BS_SHORT ||
        (records->count > count && strcmp(entry, entry_of(&records->items[count]).text) != 0)) {
        return group_fail(
            section, "ids",
            "this bank does not have the book's puzzle '%.40s'; use the bank that the "
            "book was taken from",
            entry);
    }
    if (records->count > count && records->items[count].last_shown == UTC_NEVER) {
        return group_fail(section, "ids",
                          "this bank has puzzle %" PRId64 " as never shown, so it could go to "
                          "others; use the bank that the book was taken from",
                          id);
    }
    return status;
}

static bs_status read_section(const struct group *section, void *reading) {
    const char *kind = "";
    int count = 0;
    BS_TRY(group_text(section, "kind", "tier gentle", &kind));
    BS_TRY(group_count_texts(section, "ids", "12:0123abcd", &count));
    for (int i = 0; i < count; i++) {
        BS_TRY(read_entry(section, reading, group_text_at(section, "ids", i), kind));
    }
    return BS_OK;
}

static bs_status read_top(const struct group *top, void *context) {
    struct reading *reading = context;
    const char *ledger = NULL;
    BS_TRY(group_text(top, "ledger", "Large Print Sudoku", &ledger));
    if (!ledger) {
        return group_fail(top, "ledger",
                          "is missing; restore this file, or empty it if the "
                          "bank's ledger still has the book");
    }
    if (strcmp(ledger, reading->book->ledger) != 0) {
        return bs_fail(top->error, BS_INVALID,
                       "%s: %s has the puzzles of '%s'. If this is that book under a new name, add "
                       "ledger = \"%s\"; if it is another, give it a book file of another name",
                       reading->book->ledger_place, top->path, ledger, ledger);
    }
    return group_each(top, "sections", "{ ids = [ \"12:0123abcd\" ]; }", read_section, reading);
}

static bs_status read_file(struct reading *reading, const char *path, bs_error *error) {
    struct owned memory = {0};
    bs_status status = settings_read(path, &memory, read_top, reading, error);
    owned_free(&memory);
    return status;
}

static bs_status read_ledger(const struct reading *reading, bs_error *error) {
    bool may = false;
    BS_TRY(store_may(reading->store, STORE_READ_LEDGER, &may, error));
    struct listing taken = {0};
    bs_status status = may ? store_list_taken(reading->store, reading->book->ledger,
                                              2 * BOOKLET_MAX_PUZZLES, &taken, error)
                           : BS_OK;
    for (int i = 0; i < taken.count && status == BS_OK; i++) {
        status = hold(reading, taken.ids[i], "", error);
        if (status == BS_GONE || status == BS_SHORT) {
            if (!reading->holding->has_list) { // a list that lacks it was written without it
                reading->holding->lost_id = taken.ids[i];
            }
            status = BS_OK;
        }
    }
    free(taken.ids);
    return status;
}

bs_status holding_read(struct store *store, const struct book *book, const char *path,
                       struct holding *holding, bs_error *error) {
    struct reading reading = {store, book, holding};
    struct stat file;
    bool is_there = stat(path, &file) == 0;
    bool is_missing = !is_there && errno == ENOENT;
    holding->has_list = is_there ? file.st_size > 0 : !is_missing;
    BS_TRY(holding->has_list ? read_file(&reading, path, error) : BS_OK);
    BS_TRY(read_ledger(&reading, error));
    for (int i = 0; i < holding->records.count; i++) {
        if (holding->records.items[i].day != 0) {
            return bs_fail(error, BS_INVALID,
                           "%s: the ledger has '%s' for a series; choose another name",
                           book->ledger_place, book->ledger);
        }
    }
    // A copied book file must not quietly print the first volume again.
    if (is_missing && (holding->records.count > 0 || holding->lost_id)) {
        return bs_fail(error, BS_INVALID,
                       "%s: the ledger has %d puzzles under '%s' already. If this is a new book, "
                       "change that name; if it is that book, restore %s, or create it empty to "
                       "set the book from the ledger",
                       book->ledger_place, holding->records.count, book->ledger, path);
    }
    return BS_OK;
}

static void write_entry(bs_buffer *out, const struct record *record, int index) {
    bs_buffer_printf(out, "%s\"%s\"",
                     index == 0  ? "\n    "
                     : index % 5 ? ", "
                                 : ",\n    ",
                     entry_of(record).text);
}

// They keep their kind, so that they go back to their section when its count is raised.
static void write_spares(bs_buffer *out, const struct booklet *puzzles,
                         const struct holding *holding) {
    const char *kind = NULL;
    int index = 0;
    for (int i = 0; i < holding->records.count; i++) {
        if (has_id(puzzles->items, puzzles->count, holding->records.items[i].id)) {
            continue;
        }
        if (!kind || strcmp(kind, holding->kinds[i].text) != 0) {
            bs_buffer_puts(out, kind ? " ]; },\n  { " : ",\n  # Taken, but left out.\n  { ");
            kind = holding->kinds[i].text;
            if (kind[0]) {
                bs_buffer_printf(out, "kind = \"%s\"; ", kind);
            }
            bs_buffer_puts(out, "ids = [");
            index = 0;
        }
        write_entry(out, &holding->records.items[i], index++);
    }
    bs_buffer_puts(out, kind ? " ]; }" : "");
}

void holding_write(bs_buffer *out, const struct book *book, const struct booklet *puzzles,
                   const struct holding *holding) {
    bs_buffer_puts(out, "# The book's puzzles in order, each as its id and the start of its "
                        "fingerprint.\n# 'bsudoku pdf --book' writes this file, and sets the book "
                        "again from it. Keep it.\nledger = \"");
    for (const char *next = book->ledger; *next; next++) {
        bs_buffer_printf(out, "%s%c", strchr("\"\\", *next) ? "\\" : "", *next);
    }
    bs_buffer_puts(out, "\";\nsections = (");
    for (int i = 0; i < book->section_count; i++) {
        const struct book_section *section = &book->sections[i];
        bs_buffer_printf(out, "%s\n  { kind = \"%s\"; ids = [", i ? "," : "",
                         bs_kind_describe(&section->kind).text);
        for (int j = 0; j < section->count; j++) {
            write_entry(out, &puzzles->items[section->first + j], j);
        }
        bs_buffer_puts(out, " ]; }");
    }
    write_spares(out, puzzles, holding);
    bs_buffer_puts(out, "\n);\n");
}

void holding_free(struct holding *holding) {
    store_records_free(&holding->records);
    free(holding->kinds);
}
