// Adding records that bring their own ids and history.
#include <stdlib.h>
#include <string.h>

#include "base/util.h"
#include "runtime/system.h"
#include "store/history.h"
#include "store/rows.h"
#include "store/steps.h"

enum { MAX_STATEMENT_BYTES = 1 << 20 };

struct batch {
    const struct record *records;
    const struct history *histories;
    int count;
    struct store_outcome *outcomes;
    struct tiers tiers;
    bool has_variant, all_columns;
    struct fingerprint fingerprints[STORE_MAX_IMPORT];
};

static struct store_outcome duplicate_of(int64_t id, utc_time last_shown) {
    return (struct store_outcome){last_shown == UTC_WITHDRAWN ? STORE_WITHDRAWN : STORE_DUPLICATE,
                                  .id = id, .last_shown = last_shown};
}

static bs_status mark_duplicates(void *context, const char *const *columns, bs_error *error) {
    (void)error;
    struct batch *batch = context;
    struct fingerprint held;
    if (strlen(sql_to_text(columns[1])) != 2 * sizeof held.bytes) {
        return BS_OK;
    }
    for (size_t i = 0; i < sizeof held.bytes; i++) {
        const char *digits = columns[1] + 2 * i;
        held.bytes[i] = (uint8_t)strtol((char[]){digits[0], digits[1], '\0'}, NULL, 16);
    }
    utc_time last_shown = UTC_NEVER;
    sql_to_time(columns[2], &last_shown);
    for (int i = 0; i < batch->count; i++) {
        if (memcmp(&batch->fingerprints[i], &held, sizeof held) == 0) {
            batch->outcomes[i] = duplicate_of(sql_to_number(columns[0]), last_shown);
        }
    }
    return BS_OK;
}

static bs_status mark_held_ids(void *context, const char *const *columns, bs_error *error) {
    (void)error;
    struct batch *batch = context;
    int64_t id = sql_to_number(columns[0]);
    for (int i = 0; i < batch->count; i++) {
        if (batch->records[i].id == id && batch->outcomes[i].result == STORE_NEW && id != 0) {
            batch->outcomes[i].result = STORE_ID_HELD;
        }
    }
    return BS_OK;
}

// Judges each record against those before it, as if they had been added one by one.
static void mark_repeats(struct batch *batch) {
    for (int i = 0; i < batch->count; i++) {
        struct store_outcome *outcome = &batch->outcomes[i];
        for (int j = 0; j < i && !is_duplicate(outcome); j++) {
            if (batch->outcomes[j].result != STORE_NEW) {
                continue;
            }
            int64_t id = batch->records[j].id;
            if (memcmp(&batch->fingerprints[i], &batch->fingerprints[j],
                       sizeof(struct fingerprint)) == 0) {
                *outcome = duplicate_of(id, batch->records[j].last_shown);
            } else if (id != 0 && id == batch->records[i].id) {
                outcome->result = STORE_ID_HELD;
            }
        }
    }
}

// Ids come first, so that a puzzle which another import adds in between shows as a duplicate.
static bs_status look_up(struct store *store, struct batch *batch, int first, int end,
                         bs_error *error) {
    for (int i = first; i < end; i++) {
        sql_add(store, "%s%" PRId64, i > first ? "," : "SELECT id FROM puzzles WHERE id IN (",
                batch->records[i].id);
    }
    sql_add(store, ")");
    BS_TRY(sql_read(store, mark_held_ids, batch, error));

    sql_add(store, "SELECT id, HEX(fingerprint), last_shown FROM puzzles WHERE fingerprint IN (");
    for (int i = first; i < end; i++) {
        sql_add(store, "%sx'%s'", i > first ? "," : "",
                fingerprint_text(&batch->fingerprints[i]).text);
    }
    sql_add(store, ")");
    return sql_read(store, mark_duplicates, batch, error);
}

static bs_status judge(struct store *store, struct batch *batch, bs_error *error) {
    for (int i = 0; i < batch->count; i++) {
        batch->outcomes[i] = (struct store_outcome){STORE_NEW, .id = batch->records[i].id};
    }
    int step = sql_fitting(store, batch->count, 2 * sizeof(struct fingerprint) + sizeof "x''");
    for (int first = 0; first < batch->count; first += step) {
        BS_TRY(look_up(store, batch, first, BS_MIN(first + step, batch->count), error));
    }
    mark_repeats(batch);
    return BS_OK;
}

static bs_status insert_new(struct store *store, const struct batch *batch, bool with_ids,
                            bs_error *error) {
    utc_time now = utc_now();
    for (int i = 0; i < batch->count; i++) {
        const struct record *record = &batch->records[i];
        if (batch->outcomes[i].result != STORE_NEW || (record->id != 0) != with_ids) {
            continue;
        }
        int length = (int)store->sql.length + sql_puzzle_bytes(record->puzzle.size);
        if (store->sql.length && length > sql_fitting(store, MAX_STATEMENT_BYTES, 1)) {
            BS_TRY(sql_run(store, error));
        }
        bool first = store->sql.length == 0;
        if (first) {
            sql_start_puzzles(store, batch->all_columns, "id,created_at,last_shown,times_shown");
        }
        sql_add(store, first ? "(" : ",(");
        sql_add_puzzle(store, batch->all_columns, &record->puzzle,
                       tiers_sort(&batch->tiers, &record->puzzle).text, &batch->fingerprints[i]);
        sql_add(store, with_ids ? ",%" PRId64 : ",NULL", record->id);
        sql_add(store, ",%s,%s,%" PRId64 ")",
                sql_time(record->created_at != UTC_NEVER ? record->created_at : now).text,
                sql_time(record->last_shown).text, record->times_shown);
    }
    return store->sql.length || store->sql.failed ? sql_run(store, error) : BS_OK;
}

// Records with ids go first, so that a fresh id cannot be one of theirs.
static bs_status import_records(struct store *store, void *context, bs_error *error) {
    struct batch *batch = context;
    BS_TRY(may_insert_all_columns(store, batch->has_variant, &batch->all_columns, error));
    BS_TRY(hold_tiers(store, &batch->tiers, error));
    BS_TRY(judge(store, batch, error));
    struct arrivals arrivals = {batch->records, batch->histories, batch->count, batch->outcomes};
    BS_TRY(admit_history(store, &arrivals, error));
    bs_status status = insert_new(store, batch, true, error);
    if (status == BS_OK) {
        status = insert_new(store, batch, false, error);
    }
    if (status == BS_OK) {
        status = insert_history(store, &arrivals, error);
    }
    // Another client added one of them after they were judged.
    return store->failure == FAILURE_DUPLICATE_KEY ? store_conflict(store, error) : status;
}

bs_status store_import(struct store *store, const struct record *records,
                       const struct history *histories, int count, struct store_outcome *outcomes,
                       bs_error *error) {
    if (count > STORE_MAX_IMPORT) {
        return bs_fail(error, BS_INVALID, "too many records for one import");
    }
    struct batch batch = {records, histories, .count = count, .outcomes = outcomes};
    for (int i = 0; i < count; i++) {
        BS_TRY(check_storable(&records[i].puzzle, error));
        batch.fingerprints[i] = fingerprint_of(&records[i].puzzle);
        batch.has_variant |= bs_size_is_variant(records[i].puzzle.size);
    }
    bs_status status = count == 0 ? BS_OK : store_transact(store, import_records, &batch, error);
    free(batch.tiers.items);
    return status;
}
