// Table `withdrawals`. A withdrawn puzzle keeps its row, count and ledger rows. Its withdrawal
// holds the last_shown that the mark has replaced, and the booking if it had to give that up.
#include "store/steps.h"

enum { MAX_NAMED = 20 }; // unknown ids in a message

struct request {
    const int64_t *ids;
    int count;
    struct withdrawal *outcomes;
    bs_status (*change)(struct store *store, utc_time last_shown, struct withdrawal *outcome,
                        bs_error *error);
};

static bs_status set_last_shown(struct store *store, int64_t id, utc_time time, bs_error *error) {
    sql_add(store, "UPDATE puzzles SET last_shown = %s WHERE id = %" PRId64, sql_time(time).text,
            id);
    return sql_run(store, error);
}

struct saved {
    struct booking *booking;
    utc_time last_shown;
};

static bs_status row_to_saved(void *context, const char *const *columns, bs_error *error) {
    struct saved *saved = context;
    sql_to_time(columns[0], &saved->last_shown);
    return row_to_booking(saved->booking, columns + 1, error);
}

static bs_status read_saved(struct store *store, struct saved *saved, bs_error *error) {
    sql_add(store,
            "SELECT last_shown, " BOOKING_COLUMNS " FROM withdrawals WHERE puzzle_id = %" PRId64,
            saved->booking->puzzle_id);
    return sql_read(store, row_to_saved, saved, error);
}

// The day that an earlier withdrawal opened may still wait for a puzzle.
static bs_status recall_day(struct store *store, struct withdrawal *outcome, bs_error *error) {
    struct booking *booking = &outcome->booking;
    BS_TRY(read_saved(store, &(struct saved){.booking = booking}, error));
    return booking->series.text[0] ? booking_has_begun(store, booking, &outcome->day_begun, error)
                                   : BS_OK;
}

// With no `withdrawn_at`, it is the present.
static bs_status insert_withdrawal(struct store *store, int64_t id, const struct holds *holds,
                                   bs_error *error) {
    const struct booking *booking = &holds->given_up;
    sql_add(store,
            "INSERT INTO withdrawals (withdrawn_at, last_shown, " BOOKING_COLUMNS ") "
            "VALUES (COALESCE(%s, " SQL_NOW "), %s, ",
            sql_time(holds->withdrawn_at).text, sql_time(holds->shown_before).text);
    if (booking->series.text[0]) {
        sql_add(store, "'%s', '%s', %" PRId64 ", %s)", booking->series.text,
                day_text(booking->day).text, id, sql_time(booking->booked_at).text);
    } else {
        sql_add(store, "NULL, NULL, %" PRId64 ", NULL)", id);
    }
    BS_TRY(sql_run(store, error));
    return set_last_shown(store, id, UTC_WITHDRAWN, error);
}

bs_status insert_holds(struct store *store, int64_t id, const struct holds *holds,
                       bs_error *error) {
    BS_TRY(holds->booking.series.text[0] ? insert_booking(store, &holds->booking, error) : BS_OK);
    return holds->withdrawn_at != UTC_NEVER ? insert_withdrawal(store, id, holds, error) : BS_OK;
}

static bs_status withdraw(struct store *store, utc_time last_shown, struct withdrawal *outcome,
                          bs_error *error) {
    struct booking *booking = &outcome->booking;
    outcome->changed = last_shown != UTC_WITHDRAWN;
    if (!outcome->changed) {
        return recall_day(store, outcome, error);
    }
    BS_TRY(read_booking(store, booking, error));
    bool booked = booking->series.text[0];
    BS_TRY(booked ? booking_has_begun(store, booking, &outcome->day_begun, error) : BS_OK);
    struct holds holds = {.shown_before = last_shown};
    if (booked && !outcome->day_begun) {
        holds.given_up = *booking;
        BS_TRY(delete_booking(store, booking, error));
    }
    return insert_withdrawal(store, booking->puzzle_id, &holds, error);
}

// Gives a booked puzzle back: no reader has seen it.
static bs_status release(struct store *store, const struct booking *booking, bs_error *error) {
    BS_TRY(delete_booking(store, booking, error));
    struct record record = {.id = booking->puzzle_id, .last_shown = UTC_BOOKED};
    return unstamp(store, &record, booking->booked_at, error);
}

static bs_status return_to_day(struct store *store, struct withdrawal *outcome, bs_error *error) {
    const struct booking *booking = &outcome->booking;
    struct booking other;
    BS_TRY(read_day(store, &booking->series, booking->day, &other, error));
    BS_TRY(booking_has_begun(store, booking, &outcome->day_begun, error));
    outcome->replacement = other.puzzle_id;
    if (other.puzzle_id != 0 && outcome->day_begun) {
        return release(store, booking, error);
    }
    BS_TRY(other.puzzle_id != 0 ? release(store, &other, error) : BS_OK);
    return insert_booking(store, booking, error);
}

static bs_status restore(struct store *store, utc_time last_shown, struct withdrawal *outcome,
                         bs_error *error) {
    int64_t id = outcome->booking.puzzle_id;
    outcome->changed = last_shown == UTC_WITHDRAWN;
    if (!outcome->changed) {
        return BS_OK;
    }
    struct saved saved = {&outcome->booking, last_shown};
    BS_TRY(read_saved(store, &saved, error));
    if (saved.last_shown == UTC_WITHDRAWN) {
        return bs_fail(error, BS_FAILED,
                       "table withdrawals has lost the history of puzzle %" PRId64, id);
    }
    sql_add(store, "DELETE FROM withdrawals WHERE puzzle_id = %" PRId64, id);
    BS_TRY(sql_run(store, error));
    BS_TRY(set_last_shown(store, id, saved.last_shown, error));
    return outcome->booking.series.text[0] ? return_to_day(store, outcome, error) : BS_OK;
}

static bs_status change_all(struct store *store, void *context, bs_error *error) {
    const struct request *request = context;
    BS_TRY(store_require(store, STORE_WITHDRAW, error));
    int unknown = 0;
    bs_error names = {.message = ""};
    for (int i = 0; i < request->count; i++) {
        int64_t id = request->ids[i];
        utc_time last_shown = -1;
        sql_add(store, "SELECT last_shown FROM puzzles WHERE id = %" PRId64 "%s", id,
                store->driver->lock);
        BS_TRY(sql_read_time(store, &last_shown, error));
        request->outcomes[i] = (struct withdrawal){.booking.puzzle_id = id};
        if (last_shown != -1) {
            BS_TRY(request->change(store, last_shown, &request->outcomes[i], error));
        } else if (unknown++ < MAX_NAMED) {
            bs_error_set(&names, BS_SHORT, "%s%s%" PRId64, names.message, unknown > 1 ? ", " : "",
                         id);
        }
    }
    return unknown == 0 ? BS_OK
                        : bs_fail(error, BS_SHORT, "there is no puzzle %s%s; nothing was changed",
                                  names.message, unknown > MAX_NAMED ? ", ..." : "");
}

bs_status store_withdraw(struct store *store, const int64_t *ids, int count,
                         struct withdrawal *outcomes, bs_error *error) {
    return store_transact(store, change_all, &(struct request){ids, count, outcomes, withdraw},
                          error);
}

bs_status store_undo_withdrawal(struct store *store, const int64_t *ids, int count,
                                struct withdrawal *outcomes, bs_error *error) {
    return store_transact(store, change_all, &(struct request){ids, count, outcomes, restore},
                          error);
}
