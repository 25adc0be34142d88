// Table `bookings`. A booking is a fresh take whose puzzle is then held. Of hosts that race for a
// day, one inserts it and the others roll their takes back.
#include <string.h>

#include "store/rows.h"
#include "store/steps.h"

// A booking whose puzzle has been deleted counts for nothing.
#define FROM_BOOKINGS " FROM bookings JOIN puzzles ON id = puzzle_id"

static bs_status to_day(const char *column, day_number *day, bs_error *error) {
    return day_parse(sql_to_text(column), day, error) == BS_OK
               ? BS_OK
               : bs_fail(error, BS_FAILED, "a booking is damaged: its day is not a date");
}

bs_status row_to_booking(void *context, const char *const *columns, bs_error *error) {
    struct booking *booking = context;
    *booking = (struct booking){.puzzle_id = sql_to_number(columns[2])};
    if (!columns[0]) {
        return BS_OK;
    }
    if (bs_tier_name_parse(columns[0], &booking->series, error) != BS_OK) {
        return bs_fail(error, BS_FAILED, "a booking is damaged: %s", error->message);
    }
    sql_to_time(columns[3], &booking->booked_at);
    return to_day(columns[1], &booking->day, error);
}

bs_status read_booking(struct store *store, void *context, bs_error *error) {
    struct booking *booking = context;
    BS_TRY(store_require(store, STORE_READ_SERIES, error));
    *booking = (struct booking){.puzzle_id = booking->puzzle_id};
    sql_add(store, "SELECT " BOOKING_COLUMNS " FROM bookings WHERE puzzle_id = %" PRId64,
            booking->puzzle_id);
    return sql_read(store, row_to_booking, booking, error);
}

bs_status store_find_booking(struct store *store, int64_t id, struct booking *booking,
                             bs_error *error) {
    booking->puzzle_id = id;
    return store_attempt(store, read_booking, booking, error);
}

static void sql_add_days(struct store *store, const series_name *series, day_number first,
                         day_number last) {
    sql_add(store, " WHERE series = '%s' AND day BETWEEN '%s' AND '%s'", series->text,
            day_text(first).text, day_text(last).text);
}

bs_status read_day(struct store *store, const series_name *series, day_number day,
                   struct booking *booking, bs_error *error) {
    *booking = (struct booking){0};
    sql_add(store, "SELECT " BOOKING_COLUMNS FROM_BOOKINGS);
    sql_add_days(store, series, day, day);
    return sql_read(store, row_to_booking, booking, error);
}

bs_status delete_booking(struct store *store, const struct booking *booking, bs_error *error) {
    sql_add(store, "DELETE FROM bookings WHERE puzzle_id = %" PRId64, booking->puzzle_id);
    return sql_run(store, error);
}

bs_status insert_booking(struct store *store, const struct booking *booking, bs_error *error) {
    sql_add(store, "DELETE FROM bookings");
    sql_add_days(store, &booking->series, booking->day, booking->day);
    sql_add(store, " AND NOT EXISTS (SELECT 1 FROM puzzles WHERE id = puzzle_id)");
    BS_TRY(sql_run(store, error));
    sql_add(store,
            "INSERT INTO bookings (" BOOKING_COLUMNS ") VALUES ('%s', '%s', %" PRId64 ", %s)",
            booking->series.text, day_text(booking->day).text, booking->puzzle_id,
            sql_time(booking->booked_at).text);
    bs_status status = sql_run(store, error);
    if (status != BS_OK) {
        return store->failure == FAILURE_DUPLICATE_KEY ? store_conflict(store, error) : status;
    }
    sql_add(store, "UPDATE puzzles SET last_shown = " SQL_BOOKED " WHERE id = %" PRId64,
            booking->puzzle_id);
    return sql_run(store, error);
}

struct reservation {
    struct booking booking;
    bs_kind kind;
    struct store_records taken;
    struct take take;
};

// Free `taken` afterwards.
static void reserve(struct reservation *made, const struct series *series, day_number day) {
    *made = (struct reservation){
        .booking = {.series = series->name, .day = day},
        .kind = kind_of_tier(series->week[day_of_week(day)]),
        .take = {&made->kind, {series->name.text, .fresh = true}, .records = &made->taken},
    };
}

static bs_status book(struct store *store, void *context, bs_error *error) {
    struct reservation *reservation = context;
    struct booking *booking = &reservation->booking, other;
    struct store_records *taken = &reservation->taken;
    booking->puzzle_id = 0;
    bs_list_truncate(taken, 0);
    BS_TRY(store_require(store, STORE_WRITE_SERIES, error));
    BS_TRY(read_day(store, &booking->series, booking->day, &other, error));
    if (other.puzzle_id != 0) {
        return BS_OK;
    }
    bs_status status = take_fresh(store, &reservation->take, 1, error);
    if (status == BS_SHORT) {
        // Another host may have booked this very day with the last puzzle.
        BS_TRY(read_day(store, &booking->series, booking->day, &other, error));
        return other.puzzle_id != 0 ? BS_OK
                                    : bs_fail(error, BS_SHORT, "tier %s has no never-shown puzzle",
                                              reservation->kind.tier.text);
    }
    BS_TRY(status);
    booking->puzzle_id = taken->items->id;
    booking->booked_at = taken->items->last_shown;
    return insert_booking(store, booking, error);
}

bs_status store_book(struct store *store, const struct series *series, day_number day, int64_t *id,
                     bs_error *error) {
    struct reservation reservation;
    reserve(&reservation, series, day);
    bs_status status = store_transact(store, book, &reservation, error);
    *id = status == BS_OK ? reservation.booking.puzzle_id : 0;
    store_records_free(&reservation.taken);
    return status;
}

struct calendar {
    const struct series *series;
    day_number first, last;
    struct store_records *records;
    int kept; // records from before it
};

static bs_status keep_booked_row(void *context, const char *const *columns, bs_error *error) {
    struct calendar *calendar = context;
    struct record record;
    BS_TRY(row_to_sound_record(columns + 2, &record, error));
    BS_TRY(to_day(columns[0], &record.day, error));
    if (record.last_shown == UTC_BOOKED) {
        sql_to_time(columns[1], &record.last_shown);
    }
    return bs_list_add(calendar->records, &record, error);
}

static bs_status read_calendar(struct store *store, void *context, bs_error *error) {
    struct calendar *calendar = context;
    bs_list_truncate(calendar->records, calendar->kept);
    BS_TRY(store_require(store, STORE_READ_SERIES, error));
    sql_add(store, "SELECT day, booked_at, %s" FROM_BOOKINGS, record_columns(store));
    sql_add_days(store, &calendar->series->name, calendar->first, calendar->last);
    sql_add(store, " ORDER BY day");
    return sql_read(store, keep_booked_row, calendar, error);
}

bs_status store_calendar(struct store *store, const struct series *series, day_number first,
                         day_number last, struct store_records *records, bs_error *error) {
    struct calendar calendar = {series, first, last, records, records->count};
    bs_status status = store_attempt(store, read_calendar, &calendar, error);
    if (status != BS_OK) {
        bs_list_truncate(records, calendar.kept);
    }
    return status;
}

bs_status store_series_puzzle(struct store *store, const struct series *series, day_number day,
                              struct store_records *records, bs_error *error) {
    day_number today = 0;
    BS_TRY(series_today(series, &today, error));
    if (day > today) {
        return bs_fail(error, BS_SHORT, N_("the puzzle for %s is not out yet"), day_text(day).text);
    }
    int kept = records->count;
    BS_TRY(store_calendar(store, series, day, day, records, error));
    if (records->count == kept) {
        return bs_fail(error, BS_SHORT, N_("%s has no puzzle for %s"), series->title,
                       day_text(day).text);
    }
    if (records->items[kept].last_shown == UTC_WITHDRAWN) {
        bs_list_truncate(records, kept);
        return bs_fail(error, BS_GONE, N_("the puzzle for %s has been withdrawn"),
                       day_text(day).text);
    }
    return BS_OK;
}

struct outlook {
    const struct series *series;
    day_number today;
    bool booked[MAX_DAYS_AHEAD + 1];
};

static bs_status note_booked(void *context, const char *const *columns, bs_error *error) {
    struct outlook *outlook = context;
    day_number day = 0;
    BS_TRY(to_day(columns[0], &day, error));
    outlook->booked[day - outlook->today] = true;
    return BS_OK;
}

static bs_status read_outlook(struct store *store, void *context, bs_error *error) {
    struct outlook *outlook = context;
    memset(outlook->booked, 0, sizeof outlook->booked);
    BS_TRY(store_require(store, STORE_READ_SERIES, error));
    sql_add(store, "SELECT day" FROM_BOOKINGS);
    sql_add_days(store, &outlook->series->name, outlook->today,
                 outlook->today + outlook->series->days_ahead);
    return sql_read(store, note_booked, outlook, error);
}

bs_status store_open_days(struct store *store, const struct series *series, struct open_days *open,
                          bs_error *error) {
    struct outlook outlook = {.series = series};
    open->count = 0;
    BS_TRY(series_today(series, &outlook.today, error));
    BS_TRY(store ? store_attempt(store, read_outlook, &outlook, error) : BS_OK);
    for (int i = 0; i <= series->days_ahead; i++) {
        if (!outlook.booked[i]) {
            open->days[open->count++] = outlook.today + i;
        }
    }
    return BS_OK;
}

bs_status book_waiting(struct store *store, const struct waiting_series *waiting,
                       const bs_tier_name *tier, int64_t most, bs_error *error) {
    for (int i = 0; most > 0 && i < waiting->list->count; i++) {
        struct outlook outlook = {.series = &waiting->list->items[i]};
        if (series_today(outlook.series, &outlook.today, error) != BS_OK) {
            continue; // the run has this fault from store_open_days
        }
        BS_TRY(read_outlook(store, &outlook, error));
        for (int ahead = 0; most > 0 && ahead <= outlook.series->days_ahead; ahead++) {
            struct reservation reservation;
            reserve(&reservation, outlook.series, outlook.today + ahead);
            if (outlook.booked[ahead] || strcmp(reservation.kind.tier.text, tier->text) != 0) {
                continue;
            }
            reservation.take.waits = true; // a conflict would undo the caller's work too
            bs_status status = book(store, &reservation, error);
            store_records_free(&reservation.taken);
            if (status != BS_OK) {
                return status == BS_SHORT ? BS_OK : status;
            }
            most -= reservation.booking.puzzle_id != 0;
            waiting->booked[i] += reservation.booking.puzzle_id != 0;
        }
    }
    return BS_OK;
}
