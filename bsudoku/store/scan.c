// Going through the whole bank.
#include <strings.h>

#include "store/history.h"
#include "store/rows.h"

enum { PAGE_ROWS = 2000 };

static bs_status read_row(void *context, const char *const *columns, bs_error *error) {
    struct store_scan *scan = context;
    struct scanned_row row = {0};
    row.damage = row_to_record(columns, &row.record);
    if (!row.damage) {
        if (scan->kind && !kind_includes_record(scan->kind, &row.record)) {
            return BS_OK;
        }
        struct fingerprint fingerprint = fingerprint_of(&row.record.puzzle);
        const char *stored = sql_to_text(columns[RECORD_COLUMN_COUNT]);
        if (strcasecmp(fingerprint_text(&fingerprint).text, stored) != 0) {
            row.damage = "its fingerprint does not match its puzzle";
        }
    }
    if (row.damage) {
        row.record.puzzle = (bs_puzzle){.givens = ""};
    }
    return bs_list_add(&scan->page, &row, error);
}

static int64_t highest_id(const struct store_scan *scan) {
    return scan->ids.max ? scan->ids.max : INT64_MAX;
}

// A page is a span of ids with a bounded number of rows, however few of them are of the kind.
static bs_status read_page(struct store *store, void *context, bs_error *error) {
    struct store_scan *scan = context;
    const bs_kind *kind = scan->kind;
    int64_t lowest_id = scan->ids.max ? scan->ids.min : INT64_MIN;
    int64_t first_id = scan->begun ? scan->last_id + 1 : lowest_id;
    int64_t last_id = highest_id(scan);
    bs_list_truncate(&scan->page, 0);
    scan->next = 0;
    sql_add(store,
            "SELECT id FROM puzzles %s WHERE id BETWEEN %" PRId64 " AND %" PRId64
            " ORDER BY id LIMIT 1 OFFSET %d",
            store->driver->by_id, first_id, last_id, PAGE_ROWS - 1);
    BS_TRY(sql_read_numbers(store, &last_id, 1, error));
    if (last_id < first_id) {
        return bs_fail(error, BS_FAILED, "table puzzles has an id that is not a whole number");
    }

    sql_add(store,
            "SELECT %s, HEX(fingerprint) FROM puzzles %s "
            "WHERE id BETWEEN %" PRId64 " AND %" PRId64,
            record_columns(store), store->driver->by_id, first_id, last_id);
    if (kind) {
        sql_add(store, " AND size = '%s'", bs_size_name(kind->size).text);
    }
    if (kind && kind->level != BS_LEVEL_ANY) {
        sql_add(store, " AND level = '%s'", bs_level_names[kind->level]);
    }
    if (kind && kind->symmetry != BS_SYMMETRY_ANY) {
        sql_add(store, " AND symmetry = '%s'", bs_symmetry_names[kind->symmetry]);
    }
    if (kind && kind->tier.text[0]) {
        sql_add(store, " AND tier = '%s'", kind->tier.text);
    }
    sql_add(store, " ORDER BY id");
    BS_TRY(sql_read(store, read_row, scan, error));
    BS_TRY(read_page_history(store, scan, (struct id_range){first_id, last_id}, error));
    scan->page_end = last_id;
    return BS_OK;
}

bs_status store_scan_next(struct store *store, struct store_scan *scan,
                          const struct scanned_row **row, bs_error *error) {
    *row = NULL;
    while (scan->next == scan->page.count) {
        if (scan->last_id >= highest_id(scan)) {
            return BS_OK;
        }
        BS_TRY(scan->with_holds || scan->ledger ? store_observe(store, read_page, scan, error)
                                                : store_attempt(store, read_page, scan, error));
        scan->begun = true;
        scan->last_id = scan->page_end;
    }
    *row = &scan->page.items[scan->next++];
    return BS_OK;
}
