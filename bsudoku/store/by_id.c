// Reading, stamping and unstamping puzzles whose ids are known.
#include "base/util.h"
#include "store/rows.h"
#include "store/steps.h"

enum { RETURNS_PER_TRANSACTION = 1000 };

struct request {
    const int64_t *ids;
    int count;
    struct store_records *records;
    int kept; // records from before it
    struct taker taker;
};

static bs_status keep_if_ok(const struct request *request, bs_status status) {
    if (status != BS_OK) {
        bs_list_truncate(request->records, request->kept);
    }
    return status;
}

bs_status read_unwithdrawn(struct store *store, int64_t id, struct store_records *records,
                           bs_error *error) {
    BS_TRY(read_record(store, id, records, error));
    if (records->items[records->count - 1].last_shown == UTC_WITHDRAWN) {
        bs_list_truncate(records, records->count - 1);
        return bs_fail(error, BS_GONE, N_("puzzle %" PRId64 " has been withdrawn"), id);
    }
    return BS_OK;
}

static bs_status read_records(struct store *store, const struct request *request, bs_error *error) {
    bs_list_truncate(request->records, request->kept);
    for (int i = 0; i < request->count; i++) {
        BS_TRY(read_unwithdrawn(store, request->ids[i], request->records, error));
    }
    return BS_OK;
}

// Puts what the booking says in place of a record's mark.
static bs_status unmark(struct store *store, struct record *record, struct booking *booking,
                        bs_error *error) {
    booking->puzzle_id = record->id;
    BS_TRY(read_booking(store, booking, error));
    record->last_shown = booking->booked_at;
    record->day = booking->day;
    return BS_OK;
}

static bs_status look_up(struct store *store, void *context, bs_error *error) {
    const struct request *request = context;
    BS_TRY(read_records(store, request, error));
    struct record *record = &request->records->items[request->kept];
    return record->last_shown >= UTC_BOOKED ? unmark(store, record, &(struct booking){0}, error)
                                            : BS_OK;
}

bs_status store_get(struct store *store, int64_t id, struct store_records *records,
                    bs_error *error) {
    struct request request = {&id, 1, records, .kept = records->count};
    return keep_if_ok(&request, store_attempt(store, look_up, &request, error));
}

// A puzzle that is not out yet must look like one that does not exist.
static bs_status hide(int64_t id, bs_error *error) {
    return bs_fail(error, BS_SHORT, N_("there is no puzzle %" PRId64), id);
}

static bs_status view_booked(struct store *store, struct record *record, bs_error *error) {
    bool may, begun = false;
    BS_TRY(store_may(store, STORE_READ_SERIES, &may, error));
    if (may) {
        struct booking booking;
        BS_TRY(unmark(store, record, &booking, error));
        BS_TRY(booking_has_begun(store, &booking, &begun, error));
    }
    return begun ? BS_OK : hide(record->id, error);
}

// It reads first, so that asking for an unshown number takes no lock.
static bs_status view(struct store *store, void *context, bs_error *error) {
    const struct request *request = context;
    BS_TRY(read_records(store, request, error));
    struct record *record = &request->records->items[request->kept];
    if (record->last_shown == UTC_NEVER) {
        return hide(record->id, error);
    }
    if (record->last_shown >= UTC_BOOKED) {
        return view_booked(store, record, error);
    }
    BS_TRY(sql_read_now(store, &record->last_shown, error));
    sql_add(store,
            "UPDATE puzzles SET last_shown = %s WHERE id = %" PRId64
            " AND last_shown < " SQL_BOOKED,
            sql_time(record->last_shown).text, record->id);
    return sql_run(store, error);
}

bs_status store_view(struct store *store, int64_t id, struct store_records *records,
                     bs_error *error) {
    struct request request = {&id, 1, records, .kept = records->count};
    return keep_if_ok(&request, store_attempt(store, view, &request, error));
}

struct search {
    struct fingerprint fingerprint;
    int64_t id;
};

static bs_status find(struct store *store, void *context, bs_error *error) {
    struct search *search = context;
    sql_add(store, "SELECT COALESCE(MAX(id), 0) FROM puzzles WHERE fingerprint = x'%s'",
            fingerprint_text(&search->fingerprint).text);
    return sql_read_numbers(store, &search->id, 1, error);
}

bs_status store_find(struct store *store, const bs_puzzle *puzzle, int64_t *id, bs_error *error) {
    struct search search = {.fingerprint = fingerprint_of(puzzle)};
    BS_TRY(store_attempt(store, find, &search, error));
    *id = search.id;
    return *id ? BS_OK : bs_fail(error, BS_SHORT, "the bank does not have this puzzle");
}

// Ends the statement with the ids from `first` that fit in it, and gives how many they are.
static int sql_add_ids(struct store *store, const struct request *request, int first) {
    int count = sql_fitting(store, request->count - first, SQL_ID_BYTES);
    for (int i = 0; i < count; i++) {
        sql_add(store, "%s%" PRId64, i ? "," : " WHERE id IN (", request->ids[first + i]);
    }
    sql_add(store, ")");
    return count;
}

static bs_status check_takeable(const struct record *record, bool fresh, bs_error *error) {
    if (record->last_shown >= UTC_BOOKED) {
        return bs_fail(error, BS_SHORT,
                       "puzzle %" PRId64 " is booked for a series, and goes to nobody else; "
                       "'bsudoku calendar' lists it",
                       record->id);
    }
    return fresh && record->last_shown != UTC_NEVER
               ? bs_fail(error, BS_SHORT,
                         "puzzle %" PRId64 " has been shown before, so none was taken", record->id)
               : BS_OK;
}

static bs_status take_ids(struct store *store, void *context, bs_error *error) {
    const struct request *request = context;
    utc_time now = UTC_NEVER;
    for (int done = 0; done < request->count;) {
        sql_add(store, "SELECT " SQL_NOW " FROM puzzles %s", store->driver->by_id);
        done += sql_add_ids(store, request, done);
        sql_add(store, "%s", store->driver->lock);
        BS_TRY(sql_read_time(store, &now, error));
    }
    BS_TRY(read_records(store, request, error));
    for (int i = request->kept; i < request->records->count; i++) {
        BS_TRY(check_takeable(&request->records->items[i], request->taker.fresh, error));
        record_stamp(&request->records->items[i], now);
    }
    for (int done = 0; done < request->count;) {
        sql_add(store, "UPDATE puzzles %s SET last_shown = %s, times_shown = times_shown + 1",
                store->driver->by_id, sql_time(now).text);
        done += sql_add_ids(store, request, done);
        BS_TRY(sql_run(store, error));
    }
    return ledger_add(store, request->taker.name, now, request->ids, request->count, error);
}

bs_status store_take_ids(struct store *store, const int64_t *ids, int count, struct taker taker,
                         struct store_records *records, bs_error *error) {
    struct request request = {ids, count, records, records->count, taker};
    return count == 0 ? BS_OK
                      : keep_if_ok(&request, store_transact(store, take_ids, &request, error));
}

struct returns {
    const struct store_records *records;
    int first;
};

static bs_status give_back(struct store *store, void *context, bs_error *error) {
    const struct returns *returns = context;
    const struct store_records *records = returns->records;
    int end = BS_MIN(returns->first + RETURNS_PER_TRANSACTION, records->count);
    for (int i = returns->first; i < end; i++) {
        BS_TRY(unstamp(store, &records->items[i], records->items[i].last_shown, error));
    }
    return BS_OK;
}

bs_status store_give_back(struct store *store, const struct store_records *records, int first,
                          bs_error *error) {
    for (; first < records->count; first += RETURNS_PER_TRANSACTION) {
        BS_TRY(store_transact(store, give_back, &(struct returns){records, first}, error));
    }
    return BS_OK;
}
