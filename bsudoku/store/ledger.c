// Table `takes`: a row for each stamp, written and removed in the stamp's own transaction.
#include <string.h>

#include "runtime/printable.h"
#include "store/steps.h"

bs_status store_check_taker(const char *name, bs_error *error) {
    if (!name[strspn(name, " ")] || !taker_fits(name)) {
        return bs_fail(error, BS_INVALID, "a name has 1 to %d characters, not all spaces",
                       MAX_TAKER_CHARACTERS);
    }
    if (!is_printable(name)) {
        return bs_fail(error, BS_INVALID, "a name is one line of UTF-8 with no control characters");
    }
    return BS_OK;
}

void sql_add_take(struct store *store, bool first, int64_t id, const char *time,
                  const char *taker) {
    sql_add(store, "%s(%" PRId64 ",%s,",
            first ? "INSERT INTO takes (puzzle_id, taken_at, taker) VALUES " : ",", id, time);
    sql_add_text(store, taker);
    bs_buffer_putc(&store->sql, ')');
}

bs_status ledger_add(struct store *store, const char *taker, utc_time stamp, const int64_t *ids,
                     int count, bs_error *error) {
    bool may;
    BS_TRY(store_may(store, STORE_WRITE_LEDGER, &may, error));
    store->ledger_missed |= !may && store->version >= 2;
    bs_name time = sql_time(stamp);
    int row_bytes = SQL_ID_BYTES + (int)(sizeof time + 2 * strlen(taker));
    for (int done = 0; may && done < count;) {
        int rows = sql_fitting(store, count - done, row_bytes);
        for (int i = 0; i < rows; i++) {
            sql_add_take(store, i == 0, ids[done++], time.text, taker);
        }
        BS_TRY(sql_run(store, error));
    }
    return BS_OK;
}

bs_status unstamp(struct store *store, const struct record *record, utc_time taken_at,
                  bs_error *error) {
    bool may;
    BS_TRY(store_may(store, STORE_WRITE_LEDGER, &may, error));
    sql_add(store,
            "UPDATE puzzles SET last_shown = %s, times_shown = times_shown - 1 "
            "WHERE id = %" PRId64 " AND last_shown = %s",
            sql_time(record->shown_before).text, record->id, sql_time(record->last_shown).text);
    BS_TRY(sql_run(store, error));
    if (!may || store->changed_rows == 0) {
        return BS_OK;
    }
    sql_add(store, "DELETE FROM takes WHERE taken_at = %s AND puzzle_id = %" PRId64,
            sql_time(taken_at).text, record->id);
    return sql_run(store, error);
}

bool store_missed_ledger(const struct store *store, bs_error *warning) {
    static atomic_flag given = ATOMIC_FLAG_INIT;
    if (!store->ledger_missed || atomic_flag_test_and_set(&given)) {
        return false;
    }
    *warning = store->permissions[STORE_WRITE_LEDGER].reason;
    bs_error_prefix(warning, "takes are not being put in the ledger");
    return true;
}
