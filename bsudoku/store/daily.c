// The puzzle of the day.
#include <stdio.h>
#include <string.h>

#include "model/array.h"
#include "runtime/system.h"
#include "store/steps.h"

// A kind with nothing but damaged rows would otherwise be gone through for ever.
enum { MAX_DAMAGED = 100 };

struct choice {
    const struct store_day *day;
    int64_t id;
    struct take take;
};

static bs_status check_day(const struct store_day *day, bs_error *error) {
    utc_time time;
    if (day->level == BS_LEVEL_ANY || strlen(day->date) != strlen("2030-01-31") ||
        !sql_to_time(day->date, &time) || strncmp(utc_time_text(time).text, day->date, 10) != 0) {
        return bs_fail(error, BS_INVALID,
                       "a daily puzzle needs a level and a date like 2030-01-31");
    }
    return BS_OK;
}

static void sql_add_day(struct store *store, const struct store_day *day) {
    sql_add(store, " FROM daily_puzzles WHERE size = '%s' AND level = '%s' AND day = '%s'",
            bs_size_name(day->size).text, bs_level_names[day->level], day->date);
}

static void sql_add_insert(struct store *store, const struct store_day *day, int64_t id) {
    sql_add(store,
            "INSERT INTO daily_puzzles (size, level, day, puzzle_id) "
            "VALUES ('%s', '%s', '%s', %" PRId64 ")",
            bs_size_name(day->size).text, bs_level_names[day->level], day->date, id);
}

static bs_status read_choice(struct store *store, void *context, bs_error *error) {
    struct choice *choice = context;
    const struct store_day *day = choice->day;
    bs_list_truncate(choice->take.records, choice->take.kept);
    choice->id = 0;
    sql_add(store, "SELECT puzzle_id");
    sql_add_day(store, day);
    BS_TRY(sql_read_numbers(store, &choice->id, 1, error));
    if (choice->id == 0) {
        return bs_fail(error, BS_SHORT, "there is no %s %s puzzle for %s",
                       bs_size_name(day->size).text, bs_level_names[day->level], day->date);
    }
    struct store_records *records = choice->take.records;
    BS_TRY(read_unwithdrawn(store, choice->id, records, error));
    if (records->items[choice->take.kept].last_shown >= UTC_BOOKED) {
        // Only a stamp that was cleared by hand lets a series book a day's puzzle.
        bs_list_truncate(records, choice->take.kept);
        return bs_fail(error, BS_SHORT, "the puzzle for %s now belongs to a series", day->date);
    }
    return BS_OK;
}

// Of callers that race, one inserts the day. The others roll their takes back and read it.
static bs_status make_choice(struct store *store, void *context, bs_error *error) {
    struct choice *choice = context;
    bs_status status = read_choice(store, choice, error);
    if (status != BS_SHORT && status != BS_GONE) {
        return status;
    }
    if (choice->id != 0) { // its puzzle is deleted or held
        sql_add(store, "DELETE");
        sql_add_day(store, choice->day);
        sql_add(store, " AND puzzle_id = %" PRId64, choice->id);
        BS_TRY(sql_run(store, error));
    }
    const struct store_records *records = choice->take.records;
    BS_TRY(take_in_transaction(store, &choice->take, error));
    for (int skipped = 0; records->count == choice->take.kept; skipped++) {
        if (choice->take.stamped == 0 || skipped == MAX_DAMAGED) {
            return BS_OK;
        }
        BS_TRY(take_in_transaction(store, &choice->take, error));
    }
    sql_add_insert(store, choice->day, records->items[choice->take.kept].id);
    status = sql_run(store, error);
    return store->failure == FAILURE_DUPLICATE_KEY ? store_conflict(store, error) : status;
}

bs_status store_daily(struct store *store, const struct store_day *day, bool may_take,
                      struct store_records *records, bs_error *error) {
    BS_TRY(check_day(day, error));
    bs_kind kind = {.size = day->size, .level = day->level, .symmetry = BS_SYMMETRY_ANY};
    struct choice choice = {
        .day = day,
        .take = {&kind, {.name = "site"}, .count = 1, .records = records, .kept = records->count},
    };
    bs_status status = store_attempt(store, read_choice, &choice, error);
    bool past = strncmp(day->date, utc_time_text(utc_now()).text, strlen(day->date)) < 0;
    if (may_take && (status == BS_SHORT || (status == BS_GONE && !past))) {
        status = store_transact(store, make_choice, &choice, error);
    }
    if (status != BS_OK) {
        bs_list_truncate(records, choice.take.kept);
    } else if (records->count == choice.take.kept) {
        return bs_fail(error, BS_SHORT, "the bank has no %s puzzle", bs_kind_describe(&kind).text);
    }
    return status;
}

static bs_status keep_day(struct store *store, void *context, bs_error *error) {
    const struct choice *choice = context;
    sql_add_insert(store, choice->day, choice->id);
    sql_add(store, "%s puzzle_id = puzzle_id", store->driver->or_set);
    return sql_run(store, error);
}

bs_status store_keep_day(struct store *store, const struct store_day *day, int64_t id,
                         bs_error *error) {
    BS_TRY(check_day(day, error));
    return store_attempt(store, keep_day, &(struct choice){.day = day, .id = id}, error);
}

static bs_status add_past_day(void *context, const char *const *columns, bs_error *error) {
    struct past_days *days = context;
    bs_size size;
    bs_level level;
    if (bs_size_parse(sql_to_text(columns[0]), &size, error) != BS_OK ||
        bs_level_parse(sql_to_text(columns[1]), &level, error) != BS_OK) {
        return bs_fail(error, BS_FAILED, "table daily_puzzles is damaged: %s", error->message);
    }
    utc_time time;
    if (!utc_time_parse(sql_to_text(columns[2]), &time)) {
        return bs_fail(error, BS_FAILED, "table daily_puzzles is damaged: a day is not a date");
    }
    struct past_day day = {.id = sql_to_number(columns[3])};
    snprintf(day.date, sizeof day.date, "%s", columns[2]);
    return array_add(days->items, days->count, day, error);
}

static bs_status list_days(struct store *store, void *days, bs_error *error) {
    ((struct past_days *)days)->count = 0;
    sql_add(store, "SELECT size, level, day, puzzle_id FROM daily_puzzles ORDER BY puzzle_id, day");
    return sql_read(store, add_past_day, days, error);
}

bs_status store_list_days(struct store *store, struct past_days *days, bs_error *error) {
    return store_attempt(store, list_days, days, error);
}
